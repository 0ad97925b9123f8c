// Rules that stand beside a grid in JSON or XML. Without them it is another puzzle, so it must get no
// verdict.
#pragma once

#include "io/tree.hpp"

namespace quadrille::io {

/// Whether a member of an object is known for a rule: by its key, as `cages` is, or by its value, as in
/// `"variant": "killer"` and ipuz's `kind`.
bool is_known_rule(const Tree& tree, const Node& member, const ReadOptions& options);

/// Whether it refers to cells in any usual way: as r1c2 or A2, by pairs of numbers, or by their indices.
bool holds_cells(const Tree& tree, const Node& node);

}  // namespace quadrille::io
