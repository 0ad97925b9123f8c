// The inputs of a comparison: files of puzzles, problems and packings, and folders of them.
#pragma once

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "quadrille/compare.hpp"

namespace quadrille::cli {

struct Corpora {
  std::vector<Corpus> read;
  std::vector<std::string> rejected;  ///< The first few faults, for the page.
};

/// Whatever cannot be read is told at once, and the rest is read all the same.
Corpora read_corpora(const Arguments& arguments, const CompareOptions& options, Console& console);

}  // namespace quadrille::cli
