#include "cover/residue.hpp"

#include <numeric>

namespace quadrille::cover {

// A counting sort, from the last entry to the first, which leaves each item's start where it belongs.
Columns::Columns(const Matrix& whole)
    : matrix(whole), starts_(whole.item_count + 1), entries_(whole.items.size()) {
  for (const Item item : matrix.items) ++starts_[item];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (OptionIndex option = matrix.option_count(); option-- > 0;) {
    for (std::uint32_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry)
      entries_[--starts_[matrix.items[entry]]] = {option, matrix.colour_at(entry)};
  }
}

Residue::Residue(const Columns& columns)
    : Residue(columns, {std::vector(columns.matrix.option_count(), true), {}}) {
  tight_.resize(bounds_.size());
  std::iota(tight_.begin(), tight_.end(), 0);
}

Residue::Residue(const Columns& columns, PackedResidue packed)
    : columns_(&columns),
      packed_(std::move(packed)),
      sizes_(columns.matrix.item_count),
      bounds_(columns.matrix.bounds),
      has_colour_(columns.matrix.item_count) {
  for (OptionIndex option = 0; option < packed_.live.size(); ++option) {
    if (!packed_.live[option]) continue;
    ++live_count_;
    for (const Item item : columns.matrix.option(option)) ++sizes_[item];
  }
  for (const OptionIndex option : packed_.chosen) {
    for (const Item item : columns.matrix.option(option)) count_use(item);
  }
}

bool Residue::choose(OptionIndex option) {
  if (!packed_.live[option]) return false;
  packed_.chosen.push_back(option);
  ban(option);
  const Matrix& matrix = columns_->matrix;
  for (std::uint32_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
    const Item item = matrix.items[entry];
    count_use(item);
    if (item < bounds_.size() ? bounds_[item].upper != 0 : has_colour_[item]) continue;
    has_colour_[item] = true;
    for (const auto [rival, colour] : columns_->of(item)) {
      if (colour == kUncoloured || colour != matrix.colour_at(entry)) ban(rival);
    }
  }
  return true;
}

void Residue::ban(OptionIndex option) {
  if (!packed_.live[option]) return;
  packed_.live[option] = false;
  --live_count_;
  for (const Item item : columns_->matrix.option(option)) {
    --sizes_[item];
    if (item < bounds_.size() && sizes_[item] <= bounds_[item].lower) tight_.push_back(item);
  }
}

void Residue::fix_uses(Item item, std::uint32_t uses) {
  bounds_[item] = {uses, uses};
  tight_.push_back(item);
  if (uses != 0) return;
  for (const Columns::Entry entry : columns_->of(item)) ban(entry.option);
}

std::optional<Item> Residue::tight_item() {
  std::erase_if(tight_,
                [&](Item item) { return bounds_[item].lower == 0 || sizes_[item] > bounds_[item].lower; });
  if (tight_.empty()) return std::nullopt;
  const auto lacking =
      std::ranges::find_if(tight_, [&](Item item) { return sizes_[item] < bounds_[item].lower; });
  return lacking != tight_.end() ? *lacking : tight_.back();
}

bool Residue::settle() {
  while (!tight_.empty()) {
    const Item item = tight_.back();
    tight_.pop_back();
    if (sizes_[item] < bounds_[item].lower) return false;
    if (sizes_[item] == 0 || sizes_[item] > bounds_[item].lower) continue;
    for (const OptionIndex option : options_of(item)) {
      if (!choose(option)) return false;
    }
  }
  return true;
}

std::vector<OptionIndex> Residue::options_of(Item item) const {
  std::vector<OptionIndex> options;
  for (const Columns::Entry entry : columns_->of(item)) {
    if (packed_.live[entry.option]) options.push_back(entry.option);
  }
  return options;
}

Matrix Residue::to_matrix() const {
  constexpr Item kDropped = ~Item{0};
  const Matrix& whole = columns_->matrix;
  Matrix rest;
  std::vector<Item> numbers(whole.item_count, kDropped);
  for (Item item = 0; item < whole.item_count; ++item) {
    const bool primary = item < bounds_.size();
    if (sizes_[item] == 0 || (!primary && !has_rivals(item))) continue;
    numbers[item] = rest.item_count++;
    if (item < whole.leading_items) ++rest.leading_items;
    if (primary) rest.bounds.push_back({bounds_[item].lower, std::min(bounds_[item].upper, sizes_[item])});
  }
  for (const Item item : whole.sharp_items) {
    if (numbers[item] != kDropped) rest.sharp_items.push_back(numbers[item]);
  }
  for (OptionIndex option = 0; option < whole.option_count(); ++option) {
    if (!packed_.live[option]) continue;
    for (std::uint32_t entry = whole.starts[option]; entry < whole.starts[option + 1]; ++entry) {
      if (const Item item = numbers[whole.items[entry]]; item != kDropped)
        rest.add_entry(item, whole.colour_at(entry));
    }
    rest.end_option(option);
  }
  return rest;
}

std::uint64_t Residue::bytes() const {
  constexpr std::uint64_t kOfTheVectors = 300;
  return kOfTheVectors + (4 * sizes_.size()) + (10 * bounds_.size()) + (packed_.live.size() / 8);
}

void Residue::count_use(Item item) {
  if (item >= bounds_.size()) return;
  Bounds& bounds = bounds_[item];
  bounds = {std::max(bounds.lower, 1U) - 1, bounds.upper - 1};
}

bool Residue::has_rivals(Item secondary) const {
  std::optional<Colour> first;
  for (const auto [option, colour] : columns_->of(secondary)) {
    if (!packed_.live[option]) continue;
    if (first && (colour == kUncoloured || colour != first)) return true;
    first = colour;
  }
  return false;
}

}  // namespace quadrille::cover
