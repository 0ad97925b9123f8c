// The branches that each lane has yet to try, and the puzzles that they belong to.
#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "engines/slice/lane_set.hpp"
#include "engines/slice/node.hpp"

QUADRILLE_KERNEL_BEGIN

class Stacks {
 public:
  void clear() { stacks_ = {}; }
  QUADRILLE_INLINE void clear(unsigned lane) { stacks_[lane] = {}; }

  /// The puzzle that the lane is working on.
  [[nodiscard]] QUADRILLE_INLINE std::uint32_t puzzle(unsigned lane) const { return stacks_[lane].puzzle; }
  [[nodiscard]] QUADRILLE_INLINE bool is_empty(unsigned lane) const {
    return stacks_[lane].top <= stacks_[lane].bottom;
  }

  /// What the lane has stacked waits below. That is safe if it is nothing, or while have_room().
  QUADRILLE_INLINE void turn_to(unsigned lane, std::uint32_t puzzle) {
    stacks_[lane].puzzle = puzzle;
    stacks_[lane].own = stacks_[lane].top;
  }

  /// A search stacks a node only as it fills a cell, so one more needs at most kCells levels.
  [[nodiscard]] bool have_room() const {
    return std::ranges::all_of(stacks_, [](const Stack& stack) { return stack.top + kCells <= kLevels; });
  }

  /// The caller fills the node, and marks it with the lane's puzzle.
  QUADRILLE_INLINE Node& push(unsigned lane) { return (*nodes_)[stacks_[lane].top++][lane]; }

  /// The newest node. The lane turns to its puzzle.
  QUADRILLE_INLINE const Node& pop(unsigned lane) {
    Stack& stack = stacks_[lane];
    const std::uint16_t top = --stack.top;
    const Node& node = (*nodes_)[top][lane];
    stack.own = std::min(stack.own, top);
    stack.puzzle = node.puzzle();
    return node;
  }

  /// The oldest node, which has the most below it.
  QUADRILLE_INLINE const Node& steal(unsigned lane) { return (*nodes_)[stacks_[lane].bottom++][lane]; }

  /// Drops what the lane has stacked since it turned to its puzzle.
  QUADRILLE_INLINE void drop_own_if(bool has_ended, unsigned lane) {
    stacks_[lane].top = has_ended ? stacks_[lane].own : stacks_[lane].top;
  }

 private:
  static constexpr unsigned kLevels = 2 * kCells;

  /// Its nodes are at levels `bottom` to `top` - 1. Those from `own` up are sure to be of `puzzle`.
  struct Stack {
    std::uint32_t puzzle;
    std::uint16_t bottom;
    std::uint16_t own;
    std::uint16_t top;
  };
  using Nodes = std::array<std::array<Node, kLanes>, kLevels>;

  std::array<Stack, kLanes> stacks_{};
  // Left uninitialised, so that the deep levels cost no memory until a search reaches them.
  std::unique_ptr<Nodes> nodes_ = std::make_unique_for_overwrite<Nodes>();
};

QUADRILLE_KERNEL_END
