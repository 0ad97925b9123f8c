// Options as lists of their items' names.
#pragma once

#include "io/problems/builder.hpp"

namespace quadrille::io {

/// For the text of a JSON array that stands for one item, as a pair of coordinates does: (0,1).
std::string name_of_tuple(std::string_view json);

/// The cells of a table's column. Each has words, or a list, set or tuple as pandas saves it.
class ListColumn {
 public:
  void add(std::string_view cell, std::size_t line, ProblemBuilder& problem);
  /// Refuses an item such as Mon,Tue if it may be two. That shows only when all the items are known.
  void finish(ProblemBuilder& problem) const;

 private:
  bool has_spaces_ = false;  // In any cell of words.
  std::vector<std::pair<std::size_t, std::string>>
      joined_;  // Items with a comma or a semicolon, after their lines.
};

}  // namespace quadrille::io
