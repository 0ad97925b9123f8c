#include "cover/sweep/steps.hpp"

#include <bit>
#include <cmath>
#include <map>
#include <utility>

#include "cover/residue.hpp"
#include "support/bits.hpp"

namespace quadrille::cover::sweep {
namespace {

/// The next larger number with as many bits set (HAKMEM, item 175).
Word next_code(Word code) {
  const Word carried = code + (code & -code);
  return carried | (((code ^ carried) >> 2U) >> std::countr_zero(code));
}

std::size_t codes_of_length(unsigned bits) {
  std::size_t codes = 1;
  for (unsigned k = 1; k <= bits / 2; ++k) codes = codes * (bits + 1 - k) / k;
  return codes;
}

/// Where and how a state holds an item.
struct Field {
  Field(Bounds own, std::span<const Columns::Entry> column)
      : bounds{own.lower, std::min<std::uint32_t>(own.upper, column.size())}, size(column.size()) {
    for (const Columns::Entry entry : column) {
      if (entry.colour != kUncoloured) codes[entry.colour];
    }
    // If its upper bound cannot be passed, it only matters whether an item has been used.
    is_counter = bounds.upper > 1 && (bounds.lower > 1 || bounds.upper < size);
    if (is_counter) bits = std::bit_width(bounds.upper) + 1;
    width = std::log2(
        static_cast<float>(1 + std::max<std::size_t>({1, codes.size(), is_counter ? bounds.upper : 0})));
    if (codes.empty()) return;
    for (bits = 2; codes_of_length(bits) < codes.size();) ++bits;
    for (Word next = low_bits(bits / 2); auto& [colour, code] : codes)
      code = std::exchange(next, next_code(next));
  }

  [[nodiscard]] std::size_t word() const { return position / 64; }
  [[nodiscard]] Word placed(Word value) const { return value << (position % 64); }
  [[nodiscard]] Word all() const { return placed(low_bits(bits)); }
  [[nodiscard]] Word guard() const { return placed(bit(bits - 1)); }

  Bounds bounds;
  std::uint32_t size;
  std::uint32_t options_passed = 0;
  bool is_counter = false;
  std::map<Colour, Word> codes;
  unsigned bits = 1;
  std::size_t position = 0;
  float width = 1;
};

class Layout {
 public:
  Layout(const Matrix& matrix, std::span<const Item> order) : matrix_(matrix) {
    const Columns columns(matrix);
    for (Item item = 0; item < matrix.item_count; ++item) {
      const Bounds bounds = item < matrix.primary_count() ? matrix.bounds[item] : Bounds{0, 1};
      fields_.emplace_back(bounds, columns.of(item));
      steps_.is_impossible = steps_.is_impossible || bounds.lower > fields_.back().size;
    }
    // The options of an item exclude each other, and so make one step, unless it may be used again.
    std::vector<bool> is_placed(matrix.option_count());
    for (const Item item : order) {
      for (const Columns::Entry entry : columns.of(item)) {
        if (is_placed[entry.option]) continue;
        is_placed[entry.option] = true;
        options_.push_back(entry.option);
        steps_.labels.push_back(matrix.labels[entry.option]);
        if (fields_[item].bounds.upper > 1) steps_.starts.push_back(options_.size());
      }
      if (steps_.starts.back() != options_.size()) steps_.starts.push_back(options_.size());
    }
  }

  std::optional<Steps> finish(std::uint64_t most_bytes) {
    const auto words = std::ranges::lower_bound(kStateWords, (place_fields() + 63) / 64);
    const std::size_t masks = (steps_.count() * kStepMasks) + (options_.size() * kOptionMasks);
    if (words == kStateWords.end() || masks * *words * sizeof(Word) > most_bytes) return std::nullopt;
    steps_.words = *words;
    steps_.step_masks.resize(steps_.count() * kStepMasks * steps_.words);
    steps_.option_masks.resize(options_.size() * kOptionMasks * steps_.words);
    for (Field& field : fields_) field.options_passed = 0;
    for (std::size_t step = 0; step < steps_.count(); ++step) write_step(step);
    return std::move(steps_);
  }

 private:
  template <class Visit>
  void for_each_field(std::size_t step, const Visit& visit) {
    for (std::uint32_t number = steps_.starts[step]; number < steps_.starts[step + 1]; ++number) {
      for (const Item item : matrix_.option(options_[number])) visit(fields_[item]);
    }
  }

  /// Returns the length of a state in bits.
  std::size_t place_fields() {
    std::size_t end = 0;
    float width = 0;
    std::array<std::vector<std::size_t>, 64> vacant;  // By length.
    std::vector<const Field*> leaving;
    for (std::size_t step = 0; step < steps_.count(); ++step) {
      for_each_field(step, [&](Field& field) {
        if (++field.options_passed == field.size) leaving.push_back(&field);
        if (field.options_passed != 1) return;
        width += field.width;
        if (vacant[field.bits].empty()) {
          if ((end % 64) + field.bits > 64) end += 64 - (end % 64);
          vacant[field.bits].push_back(std::exchange(end, end + field.bits));
        }
        field.position = vacant[field.bits].back();
        vacant[field.bits].pop_back();
      });
      for (const Field* field : std::exchange(leaving, {})) {
        vacant[field->bits].push_back(field->position);
        width -= field->width;
      }
      steps_.widths.push_back(std::max(width, 0.0F));
    }
    return end;
  }

  void write_step(std::size_t step) {
    const std::size_t words = steps_.words;
    Word* const masks = &steps_.step_masks[step * kStepMasks * words];
    std::fill_n(masks + (kBusy * words), words, ~Word{0});
    std::fill_n(masks + (kKept * words), words, ~Word{0});
    for (std::uint32_t number = steps_.starts[step]; number < steps_.starts[step + 1]; ++number) {
      Word* const own = &steps_.option_masks[number * kOptionMasks * words];
      write_option(options_[number], own);
      for (std::size_t w = 0; w < words; ++w) masks[(kBusy * words) + w] &= own[(kClash * words) + w];
    }
    for_each_field(step, [](Field& field) { ++field.options_passed; });
    for_each_field(step, [&](const Field& field) {
      const auto mask = [&](StepMask which) -> Word& { return masks[(which * words) + field.word()]; };
      const std::uint32_t options_left = field.size - field.options_passed;
      mask(kTouched) |= field.all();
      if (options_left == 0) mask(kKept) &= ~field.all();
      if (field.is_counter) mask(kGuards) |= field.guard();
      if (field.bounds.lower <= options_left) return;
      mask(kNeeded) |= field.guard();
      if (field.is_counter) mask(kLift) |= field.guard() - field.placed(field.bounds.lower - options_left);
    });
  }

  void write_option(OptionIndex option, Word* masks) const {
    for (std::uint32_t entry = matrix_.starts[option]; entry < matrix_.starts[option + 1]; ++entry) {
      const Field& field = fields_[matrix_.items[entry]];
      const auto mask = [&](OptionMask which) -> Word& {
        return masks[(which * steps_.words) + field.word()];
      };
      if (field.is_counter) {
        mask(kProbe) |= field.guard() - field.placed(field.bounds.upper);
        mask(kAdd) |= field.placed(1);
      } else if (const Colour colour = matrix_.colour_at(entry); colour != kUncoloured) {
        mask(kSet) |= field.placed(field.codes.at(colour));
        mask(kClash) |= field.all() & ~field.placed(field.codes.at(colour));
      } else {
        mask(kSet) |= field.all();
        if (field.bounds.upper == 1) mask(kClash) |= field.all();
      }
    }
  }

  const Matrix& matrix_;
  std::vector<Field> fields_;
  std::vector<OptionIndex> options_;  // In the order of the steps.
  Steps steps_;
};

}  // namespace

std::optional<Steps> lay_out(const Matrix& matrix, std::span<const Item> order, std::uint64_t most_bytes) {
  return Layout(matrix, order).finish(most_bytes);
}

}  // namespace quadrille::cover::sweep
