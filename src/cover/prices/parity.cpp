#include "cover/prices/parity.hpp"

#include <bit>

#include "support/meter.hpp"

namespace quadrille::cover::prices {
namespace {

void flip(std::span<std::uint64_t> vector, Item item) {
  vector[item / 64] ^= std::uint64_t{1} << (item % 64);
}
bool has(std::span<const std::uint64_t> vector, Item item) {
  return ((vector[item / 64] >> (item % 64)) & 1U) != 0;
}

}  // namespace

Parity::Parity(const Matrix& matrix)
    : matrix_(matrix), target_((matrix.primary_count() + 63) / 64), basis_(matrix.primary_count()) {
  for (Item item = 0; item < matrix.primary_count(); ++item) {
    if (matrix.is_exact(item) && matrix.bounds[item].lower % 2 == 1) flip(target_, item);
  }
}

Report Parity::run(const Job& job, const Visitor& /*visit*/, TimeSlice slice) {
  const Meter meter(job);
  for (work_ = 0; !is_spanned() && next_option_ < matrix_.option_count(); ++next_option_) {
    if (work_ > slice.work || (next_option_ % 64 == 0 && meter.expired()))
      return {.work = work_, .guesses = 0};
    Vector rest(target_.size());
    for (const Item item : matrix_.option(next_option_)) {
      if (!matrix_.is_exact(item)) continue;
      flip(rest, item);
      add(rest, basis_[item]);
    }
    work_ += 100 + (3 * static_cast<double>(rest.size()));
    extend_basis(std::move(rest));
  }
  return {.status = is_spanned() ? Status::withdrawn : Status::finished, .work = work_, .guesses = 0};
}

// Take an item that is left in the target, and the pivots of the vectors that have it. Each vector of the
// basis has two of those items or none, and the target has one. The item that gives the fewest is taken.
std::vector<Item> Parity::argument() const {
  std::vector<Item> fewest;
  for (Item item = 0; item < matrix_.primary_count(); ++item) {
    if (!has(target_, item)) continue;
    std::vector<Item> items = {item};
    std::ranges::copy_if(pivots_, std::back_inserter(items),
                         [&](Item pivot) { return has(basis_[pivot], item); });
    if (fewest.empty() || items.size() < fewest.size()) fewest = std::move(items);
  }
  std::ranges::sort(fewest);
  return fewest;
}

void Parity::add(Vector& sum, const Vector& term) {
  for (std::size_t word = 0; word < term.size(); ++word) sum[word] ^= term[word];
  work_ += 10 + static_cast<double>(term.size());
}

/// The vector has no pivot's bit.
void Parity::extend_basis(Vector vector) {
  const auto word = std::ranges::find_if(vector, [](std::uint64_t bits) { return bits != 0; });
  if (word == vector.end()) return;
  const Item pivot = (64 * (word - vector.begin())) + std::countr_zero(*word);
  for (const Item other : pivots_) {
    if (has(basis_[other], pivot)) add(basis_[other], vector);
  }
  if (has(target_, pivot)) add(target_, vector);
  work_ += 10 * static_cast<double>(pivots_.size());
  pivots_.push_back(pivot);
  basis_[pivot] = std::move(vector);
}

}  // namespace quadrille::cover::prices
