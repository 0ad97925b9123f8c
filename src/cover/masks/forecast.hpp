// Packing a frame and looking a subproblem up both pay only if enough work lies below. Nothing in a node
// says how much does, so it is judged by the recent nodes that had about as many live options.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace quadrille::cover {

struct Forecast {
  float nodes = 300;       ///< Below such a node.
  float cycles = 100'000;  ///< The same, as work.
  float hit_rate = 0.5F;   ///< Of looking such nodes up.

  void note_subtree(std::uint64_t own_nodes, std::uint64_t own_cycles) {
    nodes += (static_cast<float>(static_cast<std::int64_t>(own_nodes)) - nodes) / 16;
    cycles += (static_cast<float>(static_cast<std::int64_t>(own_cycles)) - cycles) / 16;
  }

  /// Hits come only after a while, so a low rate is never quite believed.
  [[nodiscard]] bool worth_looking_up(float price) const { return (hit_rate + 0.03F) * cycles > price; }
  void note_look_up(bool hit) { hit_rate += ((hit ? 1.0F : 0.0F) - hit_rate) / 256; }
  void note_no_look_up() { hit_rate += (0.5F - hit_rate) / 16384; }
};

class Forecasts {
 public:
  void reset(std::uint32_t most_options) {
    std::fill_n(classes_.begin(), class_of(most_options) + 1, Forecast{});
  }
  Forecast& for_options(std::uint32_t live_options) { return classes_[class_of(live_options)]; }

 private:
  /// Four classes to an octave, from a float's exponent and the top of its fraction.
  static std::uint32_t class_of(std::uint32_t options) {
    return (std::bit_cast<std::uint32_t>(static_cast<float>(std::int64_t{options} + 1)) >> 21U) - (127 * 4);
  }

  std::array<Forecast, 132> classes_;
};

}  // namespace quadrille::cover
