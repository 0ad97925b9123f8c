// Engines side by side on corpora: what to run, and the plain results.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/catalogue.hpp"
#include "run/compare/corpus.hpp"

namespace quadrille::run {

struct External {
  std::string name;
  std::string command;
};

struct CompareOptions {
  std::vector<const EngineInfo*> engines;
  std::vector<External> externals;
  bool first = false;
  std::size_t sample = 0;
  std::uint64_t seed = 0;
  bool shuffle = false;
  unsigned repeat = 1;
  unsigned threads = 1;
  Budget budget;
  double external_seconds = 0;  ///< For one run of an external solver on one corpus.
  bool by_depth = false;        ///< Also count nodes by depth, in an untimed pass.
};

/// Of nodes or of guesses, over the puzzles. A figure is a lower bound if a search that gave up bears on it.
struct Distribution {
  struct Figure {
    std::uint64_t value = 0;
    bool is_bound = false;
  };
  Figure total;
  Figure median;
  Figure p99;
  Figure worst;
  std::size_t worst_line = 0;
  std::string worst_puzzle;  ///< As the engines got it.
};

/// How many times fewer nodes than `naive`.
struct Pruning {
  enum class Kind : std::uint8_t { exact, at_least, at_most };
  double ratio;
  Kind kind;
};

/// One engine on one corpus.
struct Measurement {
  std::string corpus;
  std::string engine;
  bool external = false;  ///< Then its time is that of the whole process.
  std::size_t available = 0;
  std::size_t puzzles = 0;
  std::size_t gave_up = 0;
  std::string failure;               ///< Empty if every answer passed its check.
  std::vector<double> microseconds;  ///< A puzzle, for each repeat, ascending.
  std::optional<Distribution> nodes;
  std::optional<Distribution> guesses;
  std::optional<double> share_without_guessing;
  std::optional<Pruning> pruning;
  std::vector<Tally> tallies;          ///< For each puzzle.
  std::vector<double> nodes_by_depth;  ///< The mean over the first puzzles.

  [[nodiscard]] std::optional<double> median_microseconds() const {
    if (microseconds.empty()) return std::nullopt;
    return (microseconds[(microseconds.size() - 1) / 2] + microseconds[microseconds.size() / 2]) / 2;
  }
};

struct Comparison {
  CompareOptions options;
  std::string processor;
  InstructionSet instruction_set;
  std::vector<Measurement> results;
  std::vector<std::string> skipped;  ///< Why an engine has no result for a corpus.
};

/// After an interrupt, the results are those of the corpora that were finished.
Comparison compare(const std::vector<Corpus>& corpora, const CompareOptions& options, Progress* progress);

}  // namespace quadrille::run
