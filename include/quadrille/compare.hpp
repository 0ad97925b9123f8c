// Engines side by side on corpora: what to run, and the plain results. Link quadrille::tools.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "quadrille/grid.hpp"
#include "quadrille/search.hpp"

namespace quadrille {

/// A collection of puzzles, of any shapes.
struct Corpus {
  std::string name;
  std::vector<Grid> puzzles;
  std::vector<std::size_t> lines = {};  ///< Where each came from. By default they count from 1.
  std::size_t available = 0;            ///< If these are already a sample: of how many.
};

/// Someone else's solver: a shell command that reads puzzles, one a line, and writes their solutions.
struct External {
  std::string name;
  std::string command;
};

/// The names of the engines on the ladder that this build has.
std::vector<std::string> ladder_of_engines();

struct CompareOptions {
  std::vector<std::string> engines = ladder_of_engines();
  std::vector<External> externals = {};
  bool first = false;        ///< Stop at one solution, without proving that it is the only one.
  std::size_t sample = 500;  ///< Puzzles to draw from each corpus; 0 for all.
  std::uint64_t seed = 1;    ///< Of the sample and the shuffle.
  bool shuffle = false;      ///< Replace each puzzle by a random equivalent.
  unsigned repeat = 3;       ///< Timed runs of each engine.
  unsigned threads = 1;
  Budget budget = {.max_nodes = 500'000};  ///< For each puzzle. In nodes, the figures repeat exactly.
  double external_seconds = 20;            ///< For one run of an external solver on one corpus.
  bool by_depth = false;                   ///< Also count nodes by depth, in an untimed pass.
  Progress* progress = nullptr;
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
  std::string instruction_set;
  std::vector<Measurement> results;
  std::vector<std::string> skipped;  ///< Why an engine has no result for a corpus.
};

/// After an interrupt, the results are those of the corpora that were finished.
/// Throws std::invalid_argument for an unknown engine or an empty corpus.
Comparison compare(const std::vector<Corpus>& corpora, const CompareOptions& options = {});

}  // namespace quadrille
