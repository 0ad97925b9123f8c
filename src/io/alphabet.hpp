// Works out which value each symbol of a grid stands for, or says why that cannot be known.
#pragma once

#include <map>
#include <vector>

#include "io/cells.hpp"
#include "io/puzzle_reader.hpp"

namespace quadrille::io {

class AlphabetReader {
 public:
  /// `given` is the user's alphabet, or empty.
  explicit AlphabetReader(std::string given) : given_(std::move(given)) {}

  /// Rewrites `values`. Throws std::invalid_argument with the cause.
  Notation read(Cells cells, const Shape& shape, std::vector<Value>& values);

 private:
  std::string infer(const Cells& cells, int size);

  std::string given_;
  std::map<int, std::string> settled_;  // By size: the alphabet of the file's last grid that left no doubt.
};

}  // namespace quadrille::io
