// A *census* counts by breaking a problem down into residues, and keeping one of all that are the same up to
// symmetry. What it cannot break down further, it searches. docs/counting.md teaches the method.
//
// A branch always has fewer live options than its parent. So residues are taken up level by level, from the
// most live options down, and every copy of a residue has arrived before it is broken down in turn.
#pragma once

#include "cover/contender.hpp"

namespace quadrille::cover::orbits {

enum class Reach : std::uint8_t {
  /// Breaks a residue down only while it has a symmetry. It gains up to their number, and risks nothing.
  shallow,
  /// Goes on in the hope that residues will meet. It gains without bound, or loses badly.
  deep,
};

/// The matrix and the standings must outlive it. It takes about so many bytes, and shows no solution. It
/// searches residues by the best rule of the standings, and withdraws if symmetry saves too little. It
/// empties the remainder of an earlier census, if it is given one.
std::unique_ptr<Contender> make_census(const Matrix& matrix, Reach reach, InstructionSet set,
                                       std::uint64_t bytes, const Standings& standings,
                                       Remainder* earlier = nullptr);

}  // namespace quadrille::cover::orbits
