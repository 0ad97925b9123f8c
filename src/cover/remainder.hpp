// What is left of a count that was begun: enough for a contender in another process to go on with it.
#pragma once

#include <memory>
#include <string>

#include "cover/residue.hpp"
#include "quadrille/count.hpp"

namespace quadrille::cover {

/// A settled residue, each of whose solutions counts so many ways.
struct Piece {
  PackedResidue residue;
  Count ways = 1;
  double size = 0;  ///< A guess at its search tree, in any unit that the other pieces share.
};

/// The states of a sweep before a step.
struct SweptLevel {
  std::uint64_t layout = 0;  ///< A fingerprint of the steps, which give the states their meaning.
  std::uint64_t step = 0;
  std::uint64_t digits = 0;
  std::span<const std::uint64_t> records;
  std::shared_ptr<const void> owner;  ///< Of the records. If null, they last until the sweep's next turn.
};

/// Checkpoints hold these numbers.
enum class Method : std::uint8_t { trees = 0, shallow_census = 1, deep_census = 2, sweep = 3 };

struct Remainder {
  std::uint64_t problem = 0;  ///< The fingerprint of the matrix.
  Method method = Method::trees;
  std::string rule = {};  ///< For trees: the modifiers, as they are spelled.
  double work = 0;        ///< That has gone into it.
  double share_done = 0;

  // For all but a sweep: the count is `found` and the ways of the pieces' solutions, divided by `one_way`.
  Count found = 0;
  Count one_way = 1;
  std::vector<Piece> pieces = {};

  SweptLevel level = {};
};

}  // namespace quadrille::cover
