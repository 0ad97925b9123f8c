#include "cover/prices/parity.hpp"

#include "support/meter.hpp"

namespace quadrille::cover::prices {

Parity::Parity(const Matrix& matrix)
    : matrix_(matrix), target_(matrix.primary_count()), basis_(matrix.primary_count()) {
  for (Item item = 0; item < matrix.primary_count(); ++item) {
    if (matrix.is_exact(item) && matrix.bounds[item].lower % 2 == 1) target_.flip(item);
  }
}

Report Parity::run(const Job& job, const Visitor& /*visit*/, TimeSlice slice) {
  const Meter meter(job);
  for (work_ = 0; target_.any() && next_option_ < matrix_.option_count(); ++next_option_) {
    if (work_ > slice.work || (next_option_ % 64 == 0 && meter.expired()))
      return {.work = work_, .guesses = 0};
    Vector rest(target_.size());
    for (const Item item : matrix_.option(next_option_)) {
      if (!matrix_.is_exact(item)) continue;
      rest.flip(item);
      if (!basis_[item].empty()) add(rest, basis_[item]);
    }
    work_ += 100 + (3 * static_cast<double>(rest.num_blocks()));
    extend_basis(std::move(rest));
  }
  return {.status = target_.none() ? Status::withdrawn : Status::finished, .work = work_, .guesses = 0};
}

// Take an item that is left in the target, and the pivots of the vectors that have it. Each vector of the
// basis has two of those items or none, and the target has one. The item that gives the fewest is taken.
std::vector<Item> Parity::argument() const {
  std::vector<Item> fewest;
  for (Item item = 0; item < matrix_.primary_count(); ++item) {
    if (!target_[item]) continue;
    std::vector<Item> items = {item};
    std::ranges::copy_if(pivots_, std::back_inserter(items), [&](Item pivot) { return basis_[pivot][item]; });
    if (fewest.empty() || items.size() < fewest.size()) fewest = std::move(items);
  }
  std::ranges::sort(fewest);
  return fewest;
}

void Parity::add(Vector& sum, const Vector& term) {
  sum ^= term;
  work_ += 10 + static_cast<double>(term.num_blocks());
}

/// The vector has no pivot's bit.
void Parity::extend_basis(Vector vector) {
  if (vector.none()) return;
  const Item pivot = vector.find_first();
  for (const Item other : pivots_) {
    if (basis_[other][pivot]) add(basis_[other], vector);
  }
  if (target_[pivot]) add(target_, vector);
  work_ += 10 * static_cast<double>(pivots_.size());
  pivots_.push_back(pivot);
  basis_[pivot] = std::move(vector);
}

}  // namespace quadrille::cover::prices
