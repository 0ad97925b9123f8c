#include "setter/generate.hpp"

#include <fmt/format.h>

#include <random>

#include "cli/common_options.hpp"
#include "cli/pipeline.hpp"
#include "io/grid_writer.hpp"
#include "run/ordered_pool.hpp"

namespace quadrille::cli {
namespace {

constexpr double kDefaultSeconds = 60;
/// The rarest grade turns up once in a few hundred minimal puzzles.
constexpr std::uint64_t kMaxFruitlessAttempts = 50'000;

setter::Recipe recipe_from(const Arguments& arguments, const io::ReadOptions& options, Console& console) {
  const auto size = static_cast<int>(
      arguments.integer("size", Shape::kMinSize, Shape::kMaxSize).value_or(options.size().value_or(9)));
  if (size != options.size().value_or(size))
    throw UsageError("--size disagrees with --box, --regions or --symbols");
  setter::Recipe recipe{.shape = io::shape_for(options, size), .budget = budget_from(arguments, console)};
  recipe.symmetry =
      arguments.choice<setter::Symmetry>("symmetry", setter::kSymmetryNames).value_or(recipe.symmetry);
  recipe.grade = arguments.choice<setter::Grade>("grade", setter::kGradeNames);
  if (recipe.grade && !sudoku::is_classic(recipe.shape))
    throw UsageError("--grade is only for classic 9x9 Sudoku");
  recipe.min_clues =
      static_cast<int>(arguments.integer("min-clues", 0, recipe.shape.cell_count()).value_or(0));
  if (!arguments.has("timeout")) recipe.budget.seconds = kDefaultSeconds;
  recipe.seed = arguments.integer("seed", 0).value_or(std::random_device()());
  if (!arguments.has("seed")) console.say(fmt::format("quadrille: using --seed {}", recipe.seed));
  return recipe;
}

/// Writes the puzzles of successive attempts until there are enough.
class Harvest {
 public:
  Harvest(const Arguments& arguments, Console& console, Shape shape, io::Notation notation)
      : console_(console),
        shape_(std::move(shape)),
        notation_(std::move(notation)),
        format_(format_from(arguments, false)),
        with_solutions_(arguments.has("solutions")),
        missing_(arguments.integer("count", 0).value_or(1)) {}

  void add(const std::vector<setter::Generated>& puzzles, std::uint64_t attempts) {
    fruitless_ = puzzles.empty() ? fruitless_ + attempts : 0;
    std::string text;
    for (const setter::Generated& made :
         std::span(puzzles).first(std::min<std::uint64_t>(puzzles.size(), missing_))) {
      write_puzzle(text, format_, {shape_, made.givens}, notation_);
      if (with_solutions_ && format_ == report::Format::line) text.back() = '\t';
      if (with_solutions_) write_puzzle(text, format_, {shape_, made.solution}, notation_);
      summary_.add(run::Outcome::unique, {});
      console_.count_done(1);
      --missing_;
    }
    console_.write(text);
    if (missing_ != 0 && fruitless_ >= kMaxFruitlessAttempts) {
      throw setter::GaveUp(
          fmt::format("none of {} puzzles in a row had that grade; try another, or fewer clues", fruitless_));
    }
  }

  [[nodiscard]] std::uint64_t missing() const { return missing_; }
  [[nodiscard]] const run::Summary& summary() const { return summary_; }

 private:
  Console& console_;
  Shape shape_;
  io::Notation notation_;
  report::Format format_;
  bool with_solutions_;
  std::atomic<std::uint64_t> missing_;
  std::uint64_t fruitless_ = 0;
  run::Summary summary_;
};

void fill(Harvest& harvest, const setter::Recipe& recipe, unsigned threads) {
  // With a grade, nobody knows how many attempts it will take.
  const std::uint64_t needed = recipe.grade ? kUnlimited : harvest.missing();
  const std::uint64_t most_at_once = sudoku::is_classic(recipe.shape) ? 1024 : 1;
  Cores cores(threads);
  std::vector<setter::Generator> generators;
  for (unsigned thread = 0; thread < threads; ++thread)
    generators.emplace_back(recipe, chosen_instruction_set());
  run::OrderedPool pool(cores, threads);
  for (std::uint64_t first = 0; first < needed && harvest.missing() != 0;) {
    const std::uint64_t count = std::min({needed - first, most_at_once, 64 + (first / 2)});
    pool.submit([&, first, count](unsigned thread) -> run::OrderedPool::Finish {
      if (harvest.missing() == 0) return [] {};
      return
          [&harvest, count, puzzles = generators[thread].make(first, count)] { harvest.add(puzzles, count); };
    });
    first += count;
  }
  pool.wait();
}

Status generate(const Arguments& arguments, Console& console) {
  if (!arguments.operands().empty()) throw UsageError("generate takes no input");
  const io::ReadOptions options = read_options_from(arguments);
  const unsigned threads = threads_from(arguments);
  const setter::Recipe recipe = recipe_from(arguments, options, console);
  Harvest harvest(
      arguments, console, recipe.shape,
      options.symbols.empty() ? io::usual_notation(recipe.shape.size()) : io::Notation{options.symbols});
  try {
    fill(harvest, recipe, threads);
  } catch (const setter::GaveUp& reason) {
    if (!console.stopped()) console.say(fmt::format("quadrille: {}", reason.what()));
    return Status::out_of_budget;
  }
  return conclude(harvest.summary(), arguments, console);
}

}  // namespace

Command generate_command() {
  return {"generate",
          "",
          "Make puzzles that have exactly one solution",
          "No clue, or symmetric group of clues, can be taken away. --timeout is 60 seconds unless given.",
          join({{{"count", "N", "How many. Default 1"},
                 {"seed", "S",
                  "The same seed gives the same puzzles anywhere. Default: a new one, which is reported"},
                 {"grade",
                  "G",
                  "Keep only 9x9 puzzles of this grade",
                  {setter::kGradeNames.begin(), setter::kGradeNames.end()}},
                 {"symmetry",
                  "S",
                  "Of the clues' places. Default none",
                  {setter::kSymmetryNames.begin(), setter::kSymmetryNames.end()}},
                 {"min-clues", "N", "Keep at least N clues, even if more could go"},
                 {"solutions", "", "Write each solution beside its puzzle"},
                 {"size", "N", "Rows of the grid. Default 9"},
                 format_option({"line", "grid", "board"}, "Default line")},
                budget_options(),
                shape_options(),
                run_options()}),
          {"quadrille generate --count 5 --grade hard --symmetry rotate180 --seed 1"},
          generate};
}

}  // namespace quadrille::cli
