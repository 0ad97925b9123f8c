// The puzzles that every engine of a comparison gets: a seeded sample of one input.
#pragma once

#include <string>
#include <vector>

#include "run/chunks.hpp"
#include "support/random.hpp"

namespace quadrille::run {

struct Corpus {
  /// The puzzles of one shape.
  struct Group {
    sudoku::Batch puzzles;
    std::vector<std::size_t> lines;
  };

  std::string name;
  std::size_t available = 0;  ///< Before sampling.
  std::vector<Group> groups;
};

/// Keeps a uniform sample of a stream, in memory for the sample alone.
class Sampler {
 public:
  /// A size of zero keeps everything.
  Sampler(std::size_t size, std::uint64_t seed) : size_(size), random_(seed) {}

  void add(const Chunk& chunk);

  /// In the order of the file. With `shuffle`, each puzzle is replaced by a random equivalent.
  Corpus take(std::string name, bool shuffle);

 private:
  struct Kept {
    std::size_t rank;
    std::size_t line;
    sudoku::Batch puzzle;
  };

  std::size_t size_;
  Random random_;
  std::size_t seen_ = 0;
  std::vector<Kept> kept_;
};

}  // namespace quadrille::run
