// The stack of frames, from the whole matrix down to the narrowest, and the making of their rows.
#pragma once

#include <numeric>

#include "cover/masks/frame.hpp"
#include "cover/masks/quotas.hpp"
#include "cover/masks/rivals.hpp"

QUADRILLE_KERNEL_BEGIN
namespace masks {

class Frames {
 public:
  explicit Frames(const cover::Quotas& quotas) : quotas_(quotas) {}

  /// Makes the root frame, which numbers options and items as the matrix does.
  void load(const cover::Matrix& matrix) {
    matrix_ = &matrix;
    rivals_.load(matrix);
    most_levels_ = 0;
    for (const cover::Bounds bounds : matrix.bounds) most_levels_ += bounds.upper;
    Frame& frame = *root();
    shape(frame, matrix.option_count(), matrix.primary_count(), kRootRowWords);
    std::iota(frame.options.data(), frame.options.data() + frame.option_count, 0);
    std::iota(frame.items.data(), frame.items.data() + frame.item_count, 0);
    for (cover::Item item = 0; item < matrix.primary_count(); ++item) {
      const Word* const options = rivals_.options_of(item);
      Word* const column = frame.column(item);
      for (std::size_t w = 0; w < frame.words; ++w) column[w * kBlock] = options[w];
    }
    frame.needy_quotas.clear();
    for (std::uint32_t quota = 0; quota < quotas_.count(); ++quota) {
      frame.item_of_quota[quota] = quotas_[quota].item;
      if (quotas_[quota].bounds.lower > 1) frame.needy_quotas.push_back(quota);
    }
    clear_needs(frame);
    cycles_ =
        (10 * matrix.items.size()) + (20 * matrix.colours.size()) + (4 * matrix.item_count * frame.words);
  }

  Frame* root() { return frames_.data(); }

  /// Writes the state in which nothing is chosen.
  Word* start() {
    const Frame& frame = *root();
    Word* const open = fill_state(frame, frame.option_count, 0) + frame.words;
    for (cover::Item item = 0; item < frame.item_count; ++item)
      open[item / 64] |= Word{matrix_->bounds[item].lower != 0} << (item % 64);
    return frame.states;
  }

  /// Whether the bound on memory has room for a frame of this size below `frame`.
  [[nodiscard]] bool has_room(const Frame* frame, std::size_t options, std::size_t items) const {
    const std::size_t depth = frame - frames_.data() + 1;
    const std::size_t words = words_for(options);
    const std::size_t needed = (items * words) + (levels_for(options) * (words + words_for(items)));
    return depth < frames_.size() && needed <= kPackedWords / (depth * (depth + 1));
  }

  /// Makes the next frame out of a state of this one, and returns its first state.
  [[gnu::noinline]] Word* pack(Frame* wide, const Word* state, std::size_t options, std::size_t items) {
    Frame& frame = wide[1];
    const Word* const open = state + wide->words;
    shape(frame, options, items, kPackedRowWords);
    frame.kept_options.reset(state, wide->words, quirks_);
    frame.kept_items.reset(open, wide->item_words, quirks_);
    std::size_t next = 0;
    for (const Selection::Piece& piece : frame.kept_options.pieces()) {
      for (const unsigned member : Bits(state[piece.word])) {
        frame.parent_options[next] = (piece.word * 64) + member;
        frame.options[next++] = wide->options[(piece.word * 64) + member];
      }
    }
    // From the first item to the last, since narrow() may write into the next block.
    next = 0;
    for (std::size_t w = 0; w < wide->item_words; ++w) {
      for (const unsigned member : Bits(open[w])) {
        frame.kept_options.narrow<kBlock>(wide->column((w * 64) + member), frame.column(next));
        frame.items[next++] = wide->items[(w * 64) + member];
      }
    }
    if (quotas_.any()) pack_quotas(*wide, open, frame);
    cycles_ += packing_cycles(*wide, options, items);
    return fill_state(frame, options, items);
  }

  static constexpr std::uint64_t packing_cycles(const Frame& wide, std::size_t options, std::size_t items) {
    return 300 + (items * (5 + (3 * std::min(wide.words, options)))) + (4 * options) + (15 * wide.words);
  }
  static constexpr std::uint64_t row_cycles(const Frame& wide) { return 50 + (3 * wide.words); }

  /// An item's number in the frame that pack() makes of these open items.
  static std::uint32_t packed_number(const Word* open, std::uint32_t item) {
    return count_members(open, item / 64) + std::popcount(open[item / 64] & low_bits(item % 64));
  }

  /// A row lasts until the next call.
  QUADRILLE_INLINE const Word* option_row(Frame* frame, std::uint32_t option) {
    return row(frame, quota_count_ + option);
  }
  /// What goes when a quota reaches its upper bound.
  QUADRILLE_INLINE const Word* quota_row(Frame* frame, std::uint32_t quota) { return row(frame, quota); }

  [[nodiscard]] Quirks quirks() const { return quirks_; }
  /// The work of loading, packing and making rows.
  [[nodiscard]] std::uint64_t cycles() const { return cycles_; }

 private:
  static constexpr std::size_t kRootRowWords = std::size_t{1} << 23U;    // 64 MB.
  static constexpr std::size_t kPackedRowWords = std::size_t{1} << 19U;  // 4 MB a frame.
  static constexpr std::size_t kPackedWords = std::size_t{1}
                                              << 24U;  // 128 MB for all their columns and states.

  /// Each state on a stack has one more option chosen than the last. Looking ahead needs a spare.
  [[nodiscard]] std::size_t levels_for(std::size_t options) const {
    return std::min<std::uint64_t>(most_levels_, options) + 3;
  }

  void shape(Frame& frame, std::size_t options, std::size_t items, std::size_t row_words) {
    quota_count_ = quotas_.count();
    frame.option_count = options;
    frame.item_count = items;
    frame.words = words_for(options);
    frame.item_words = words_for(items);
    frame.stride = round_up(frame.words + frame.item_words, 4);
    frame.node_cycles = node_cycles_for(options, items);

    const std::size_t slots =
        std::min(std::bit_ceil(quota_count_ + options), std::bit_floor((row_words / frame.stride) + 1));
    frame.slot_mask = slots - 1;
    frame.first_tag = next_tag_;
    next_tag_ += quota_count_ + options;

    const std::size_t column_words = (round_up(items, kBlock) * frame.words) + kBlock;
    const std::size_t state_words = levels_for(options) * frame.stride;
    frame.columns = frame.memory.at_least(column_words + state_words + (slots * frame.stride) + kLanes);
    frame.states = frame.columns + column_words;
    frame.rows = frame.states + state_words;
    const auto grow = [](auto& array, std::size_t size) { array.resize(std::max(array.size(), size)); };
    grow(frame.tags, slots);
    grow(frame.options, options);
    grow(frame.parent_options, options);
    grow(frame.items, items);
    grow(frame.item_of_quota, quota_count_);
    frame.needy_quotas.clear();
  }

  static Word* fill_state(const Frame& frame, std::size_t options, std::size_t items) {
    const auto fill = [](Word* set, std::size_t words, std::size_t count) {
      for (std::size_t w = 0; w < words; ++w) set[w] = count > w * 64 ? low_bits(count - (w * 64)) : 0;
    };
    fill(frame.states, frame.words, options);
    fill(frame.states + frame.words, frame.stride - frame.words, items);
    return frame.states;
  }

  static void clear_needs(Frame& frame) {
    if (frame.needy_quotas.empty()) return;
    frame.extra_needs.assign(frame.item_count, 0);
    frame.size_biases.assign(round_up(frame.item_count, kBlock), 0);
  }

  void pack_quotas(const Frame& wide, const Word* open, Frame& frame) const {
    for (std::uint32_t number = 0; number < quota_count_; ++number) {
      const cover::Quotas::Quota& quota = quotas_[number];
      if (quota.uses >= quota.bounds.lower) continue;
      frame.item_of_quota[number] = packed_number(open, wide.item_of_quota[number]);
      if (quota.uses + 1 < quota.bounds.lower) frame.needy_quotas.push_back(number);
    }
    clear_needs(frame);
  }

  QUADRILLE_INLINE const Word* row(Frame* frame, std::uint32_t number) {
    const std::size_t slot = number & frame->slot_mask;
    Word* const row = frame->rows + (slot * frame->stride);
    if (frame->tags[slot] != frame->first_tag + number) [[unlikely]]
      make_row(frame, number, row);
    return row;
  }

  [[gnu::noinline]] void make_row(Frame* frame, std::uint32_t number, Word* made) {
    frame->tags[number & frame->slot_mask] = frame->first_tag + number;
    if (frame == root()) {
      make_root_row(number, made);
      return;
    }
    Frame* const wide = frame - 1;
    const Word* const whole = number < quota_count_
                                  ? row(wide, number)
                                  : option_row(wide, frame->parent_options[number - quota_count_]);
    frame->kept_options.narrow<1>(whole, made);
    // The word after the items may be the first of another row.
    const Word after = made[frame->words + frame->item_words];
    frame->kept_items.narrow<1>(whole + wide->words, made + frame->words);
    made[frame->words + frame->item_words] = after;
    cycles_ += row_cycles(*wide);
  }

  void make_root_row(std::uint32_t number, Word* made) {
    const cover::Matrix& matrix = *matrix_;
    const std::size_t words = rivals_.words();
    std::fill_n(made, root()->stride, 0);
    if (number < quota_count_) {
      std::copy_n(rivals_.options_of(quotas_[number].item), words, made);
      return;
    }
    const std::uint32_t option = number - quota_count_;
    made[option / 64] = bit(option % 64);
    for (std::uint32_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      const cover::Item item = matrix.items[entry];
      const Word* const others = rivals_.options_of(item);
      if (matrix.colour_at(entry) != cover::kUncoloured) {
        const Word* const allies = rivals_.allies_of(entry);
        for (std::size_t w = 0; w < words; ++w) made[w] |= others[w] & ~allies[w];
      } else if (item >= matrix.primary_count() || matrix.bounds[item].upper < 2) {
        for (std::size_t w = 0; w < words; ++w) made[w] |= others[w];
        if (item < matrix.primary_count()) made[words + (item / 64)] |= bit(item % 64);
      }
    }
    cycles_ += (4 * words) + (matrix.option(option).size() * (10 + (words / 2)));
  }

  const cover::Quotas& quotas_;
  const cover::Matrix* matrix_ = nullptr;
  Quirks quirks_ = processor_quirks();
  cover::Rivals rivals_;
  std::array<Frame, 16> frames_;
  std::uint32_t quota_count_ = 0;
  std::uint64_t most_levels_ = 0;
  std::uint64_t next_tag_ = 1;
  std::uint64_t cycles_ = 0;
};

}  // namespace masks
QUADRILLE_KERNEL_END
