// The puzzles that every engine of a comparison gets: a seeded sample of one corpus.
#pragma once

#include <string>
#include <vector>

#include "quadrille/compare.hpp"
#include "run/pipeline.hpp"

namespace quadrille::run {

struct Sample {
  /// The puzzles of one shape.
  struct Group {
    sudoku::Batch puzzles;
    std::vector<std::size_t> lines;
  };

  std::string name;
  std::size_t available = 0;  ///< Before sampling.
  std::vector<Group> groups;
  const CoverProblem* problem = nullptr;  ///< In place of the groups. It counts as one puzzle.

  // The puzzles are numbered from 0, through all the groups.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] sudoku::Puzzle puzzle(std::size_t index) const;
  [[nodiscard]] std::size_t line(std::size_t index) const;
  /// On one line, as added solvers get it.
  [[nodiscard]] std::string text(std::size_t index) const;
  /// As in "line 7", for a message.
  [[nodiscard]] std::string place(std::size_t index) const;
};

/// Draws the sample of one operand as it is read, in memory for the sample alone. Invalid records go to
/// `on_fault`.
Corpus read_corpus(const Inputs& input, const CompareOptions& options, const FaultVisitor& on_fault);

/// Draws the sample, unless that has been done, and shuffles it if the options say so.
Sample draw_sample(const Corpus& corpus, const CompareOptions& options);

}  // namespace quadrille::run
