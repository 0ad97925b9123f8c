// Engines side by side on corpora: what to run, and the plain results. Link quadrille::tools.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "quadrille/exact_cover.hpp"
#include "quadrille/grid.hpp"
#include "quadrille/search.hpp"

namespace quadrille {

/// A collection of puzzles, of any shapes; or one exact-cover problem, whose solutions are counted.
struct Corpus {
  std::string name;
  std::vector<Grid> puzzles;
  std::vector<std::size_t> lines = {};       ///< Where each came from. By default they count from 1.
  std::size_t available = 0;                 ///< If these are already a sample: of how many.
  std::optional<CoverProblem> problem = {};  ///< In place of puzzles.
};

/// Someone else's solver: a shell command that reads puzzles or a problem, and writes its answers.
/// docs/comparing.md has their forms.
struct External {
  std::string name;
  std::string command;
};

/// A solver in a shared object, with the C signature of tdoku's harness:
///     size_t f(const char* puzzle, size_t limit, uint32_t configuration, char* solution, size_t* guesses)
struct SharedSolver {
  std::string name;
  std::string path;
  std::string symbol;
};

/// A solver of your own, for puzzles, for problems or for both. Each function returns how many solutions it
/// found, up to `limit`, and whatever costs it counts. It is called on one thread, and keeps its own budget.
struct OwnSolver {
  std::string name;
  /// If there is a solution, it writes one: a value for each cell. One that never does is judged by its
  /// counts.
  std::function<Tally(const Grid& puzzle, std::uint64_t limit, std::span<Value> solution)> solve = {};
  std::function<Tally(const CoverProblem& problem, std::uint64_t limit)> count = {};
};

/// A primary item that is not yet covered. quadrille/trace.hpp says how those of a puzzle are numbered.
struct OpenItem {
  Item item;
  std::uint32_t branches;  ///< Its live options, if it is to be covered once. None means a dead end.
};

/// Where a search stands: the span of all its open items, in order. It is valid only during the call that
/// gets it.
struct SearchNode : std::span<const OpenItem> {
  /// The live options of any item, in order: those that can still be chosen. A covered item has none.
  std::function<std::vector<Option>(Item)> options_of = {};
  /// The items of a live option, the secondary ones too.
  std::function<std::vector<Item>(Option)> items_of = {};
};

/// A rule of your own, for `dlx` to search with. It may leave out either function. In a comparison of puzzles
/// on several threads, they all call it at once.
struct OwnRule {
  std::string name;
  /// The position among the open items of the one to branch on. By default, the first with the fewest
  /// branches.
  std::function<std::size_t(const SearchNode&)> choose = {};
  /// That item's options are tried from the least rank up, and those of equal rank in their own order. If the
  /// item may be covered again, the options that are left are ranked anew before each is tried.
  std::function<double(const SearchNode&, Option)> rank = {};
};

/// The names of the engines on the ladder that this build has.
std::vector<std::string> ladder_of_engines();

struct CompareOptions {
  std::vector<std::string> engines = ladder_of_engines();  ///< Each may have modifiers, as in "dlx+first".
  std::vector<OwnRule> rules = {};
  std::vector<OwnSolver> solvers = {};
  std::vector<SharedSolver> libraries = {};
  std::vector<External> externals = {};
  bool first = false;           ///< Stop at one solution, without proving that it is the only one.
  std::size_t sample = 500;     ///< Puzzles to draw from each corpus; 0 for all.
  std::uint64_t seed = 1;       ///< Of the sample, the shuffle and `+random`.
  bool shuffle = false;         ///< Replace each puzzle by a random equivalent.
  unsigned repeat = 3;          ///< Timed runs of each engine.
  double least_seconds = 0.05;  ///< A timed run goes over the sample again until it has lasted so long.
  unsigned threads = 1;
  Budget budget = {.max_nodes = 500'000};  ///< For each puzzle. In nodes, the figures repeat exactly.
  Budget problem_budget = {.seconds =
                               10};  ///< For an exact-cover problem. The interrupt is that of `budget`.
  /// For one run of an external or shared solver on one corpus, and again for checking the answers.
  /// On a problem, a program is held to the seconds of `problem_budget` too.
  double external_seconds = 20;
  bool by_depth = false;  ///< Also count nodes by depth, in an untimed pass.
  Progress* progress = nullptr;
  double slow_seconds = 0.25;  ///< Among several problems, a run that lasts this long is not repeated.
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

/// How many times fewer nodes than `naive`; on an exact-cover problem, than `dlx+first`.
struct Pruning {
  enum class Kind : std::uint8_t { exact, at_least, at_most };
  double ratio;
  Kind kind;
};

/// How an added solver's answers fared.
struct Score {
  std::size_t correct = 0;
  std::size_t unchecked = 0;      ///< Neither right nor wrong, since the budget did not settle them.
  std::string wrong_puzzle = {};  ///< The first that it got wrong, as it was given to the solver.
  bool counts_only = false;       ///< It wrote no solution at all, and was judged by its counts.
};

/// One engine or added solver on one corpus.
struct Measurement {
  enum class Outcome : std::uint8_t {
    solved,
    wrong,      ///< Its answer failed the check.
    failed,     ///< It crashed, ran out of memory, or gave no answer.
    gave_up,    ///< The budget ran out.
    unchecked,  ///< It answered, but no search within the budget could confirm that.
  };

  std::string corpus;
  std::string engine;
  std::string strategy;   ///< What it is, in a line.
  bool external = false;  ///< Then its time is that of the whole process.
  std::size_t available = 0;
  std::size_t puzzles = 0;
  std::size_t gave_up = 0;
  std::string failure;                       ///< Empty if no answer failed its check.
  std::optional<Score> score;                ///< For an added solver.
  std::optional<Count> solutions;            ///< For an exact-cover problem. A lower bound if it gave up.
  std::vector<double> microseconds;          ///< A puzzle, for each repeat, ascending.
  std::vector<double> net_microseconds;      ///< If external: the same without the start-up,
  std::vector<double> startup_microseconds;  ///< which is the time of a run with next to no work.
  bool net_is_rough = false;  ///< It failed on copies of the sample, and so may not be reading its input.
  std::optional<Distribution> nodes;
  std::optional<Distribution> guesses;
  std::optional<double> share_without_guessing;
  bool share_is_bound = false;  ///< A search gave up before its first guess.
  std::optional<Pruning> pruning;
  std::vector<Tally> tallies;          ///< For each puzzle.
  std::vector<double> nodes_by_depth;  ///< The mean for a puzzle.
  bool depths_are_bounds = false;
  std::optional<Outcome> outcome;  ///< Set on an exact-cover problem, and only there.

  [[nodiscard]] std::optional<double> median_microseconds() const;
};

/// As in "gave-up".
std::string_view name_of(Measurement::Outcome outcome);

/// One engine or added solver over all the exact-cover problems of a comparison.
struct Standing {
  std::string engine;
  std::size_t problems = 0;  ///< The next six add up to this.
  std::size_t solved = 0;
  std::size_t wrong = 0;
  std::size_t failed = 0;
  std::size_t gave_up = 0;
  std::size_t unchecked = 0;
  std::size_t refused = 0;
  std::size_t best_on = 0;  ///< The problems that it solved in the least time.
  /// Mean seconds, where a problem that it did not solve counts as twice the timeout, which that needs.
  std::optional<double> par2 = {};
};

struct Comparison {
  CompareOptions options;
  std::string processor;
  std::string instruction_set;
  std::vector<Measurement> results;
  std::vector<std::string> skipped;    ///< Why an engine has no result for a corpus.
  std::vector<Standing> summary = {};  ///< With two problems or more.
};

/// After an interrupt, the results are those of the corpora that were finished.
/// Throws std::invalid_argument for an unknown engine, a name used twice, a library that will not load or an
/// empty corpus.
Comparison compare(const std::vector<Corpus>& corpora, const CompareOptions& options = {});

}  // namespace quadrille
