// A problem as a sequence of *steps*, each of which chooses one of some options, or none.
//
// A *state* says how the items of the frontier stand. Each has a field of bits there, which is used again
// once the item has left:
//
//   - An item that may be used once has a bit.
//   - An item with colours has a code for each, all with equally many bits set. So none contains another, and
//     one AND finds a clash. A use without a colour sets every bit.
//   - An item that may be used more often has a counter, below a guard bit that stays clear. Adding a
//     constant carries into that bit exactly if the counter has reached a bound, so one sum tests all
//     counters.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover::sweep {

using Word = std::uint64_t;

/// A state has one of these numbers of words.
inline constexpr std::array<std::size_t, 5> kStateWords = {1, 2, 4, 16, 64};

/// The masks of a step, each as long as a state.
enum StepMask : std::uint8_t {
  kBusy,     ///< A state with any of these bits can choose no option.
  kGuards,   ///< Of the counters.
  kLift,     ///< After the step, a state plus this
  kNeeded,   ///< must have all of these bits, or some item is left short.
  kKept,     ///< All but the fields of the items that leave.
  kTouched,  ///< The fields that the step reads or writes.
  kStepMasks
};

/// The masks of an option.
enum OptionMask : std::uint8_t {
  kClash,  ///< It does not fit a state that has any of these bits,
  kProbe,  ///< or that has a guard bit once this is added.
  kSet,    ///< Choosing it sets these bits,
  kAdd,    ///< and adds this.
  kOptionMasks
};

struct Steps {
  std::size_t words = 1;  ///< Of a state.
  /// Options are numbered in the order of their steps. Step k has those from starts[k] to starts[k+1]-1.
  std::vector<std::uint32_t> starts = {0};
  std::vector<Label> labels;
  std::vector<Word> step_masks;
  std::vector<Word> option_masks;
  std::vector<float> widths;   ///< Of the frontier after each step, in bits of information.
  bool is_impossible = false;  ///< Some item has too few options.

  [[nodiscard]] std::size_t count() const { return starts.size() - 1; }
  [[nodiscard]] std::uint32_t options_in(std::size_t step) const { return starts[step + 1] - starts[step]; }
  [[nodiscard]] const Word* of_step(std::size_t step) const { return &step_masks[step * kStepMasks * words]; }
};

/// `order` has every primary item, and none with colours. Nothing if a state would be longer than the
/// longest, or the masks would take more than so many bytes.
std::optional<Steps> lay_out(const Matrix& matrix, std::span<const Item> order, std::uint64_t most_bytes);

}  // namespace quadrille::cover::sweep
