// Shares the generator's attempts among threads, and hands on their puzzles in order.

#include "setter/generate.hpp"

#include "support/ordered_pool.hpp"

namespace quadrille {
namespace {

using GeneratedVisitor = std::function<bool(const Generated&)>;

/// Hands on the puzzles of successive attempts until there are enough.
class Harvest {
 public:
  Harvest(const Shape& shape, std::uint64_t count, const GeneratedVisitor& visit)
      : shape_(shape), visit_(visit), missing_(count) {}

  void add(const std::vector<setter::Draft>& drafts, std::uint64_t attempts) {
    // The rarest grade turns up once in a few hundred minimal puzzles.
    constexpr std::uint64_t kMaxFruitlessAttempts = 50'000;
    fruitless_ = drafts.empty() ? fruitless_ + attempts : 0;
    for (const setter::Draft& draft : drafts) {
      if (is_over()) return;
      missing_ = visit_({{shape_, draft.givens}, {shape_, draft.solution}}) ? missing_ - 1 : 0;
    }
    if (!is_over() && fruitless_ >= kMaxFruitlessAttempts) {
      throw GaveUp("none of " + std::to_string(fruitless_) +
                   " puzzles in a row had that grade; try another, or fewer clues");
    }
  }

  [[nodiscard]] bool is_over() const { return missing_ == 0; }

 private:
  const Shape& shape_;
  const GeneratedVisitor& visit_;
  std::atomic<std::uint64_t> missing_;
  std::uint64_t fruitless_ = 0;
};

}  // namespace

void generate(const Recipe& recipe, std::uint64_t count, const GeneratedVisitor& visit) {
  if (recipe.shape.has_constraints() || !recipe.shape.is_square())
    throw Unsupported(
        "puzzles are generated only on one grid, with no nonconsecutive rule or other constraint");
  const bool classic = sudoku::is_classic(recipe.shape);
  if (recipe.grade && !classic) throw Unsupported("a grade is only for classic 9x9 Sudoku");
  // With a grade, nobody knows how many attempts it will take.
  const std::uint64_t needed = recipe.grade ? kUnlimited : count;
  const std::uint64_t most_at_once = classic ? 1024 : 1;

  Harvest harvest(recipe.shape, count, visit);
  Cores cores(recipe.threads != 0 ? recipe.threads : available_cores());
  std::vector<setter::Generator> generators;
  for (unsigned thread = 0; thread < cores.count(); ++thread)
    generators.emplace_back(recipe, chosen_instruction_set());
  OrderedPool pool(cores, cores.count());
  for (std::uint64_t first = 0; first < needed && !harvest.is_over();) {
    const std::uint64_t attempts = std::min({needed - first, most_at_once, 64 + (first / 2)});
    pool.submit([&, first, attempts](unsigned thread) -> OrderedPool::Finish {
      if (harvest.is_over()) return [] {};
      return [&harvest, attempts, drafts = generators[thread].make(first, attempts)] {
        harvest.add(drafts, attempts);
      };
    });
    first += attempts;
  }
  pool.wait();
}

std::vector<Generated> generate(const Recipe& recipe, std::uint64_t count) {
  std::vector<Generated> all;
  generate(recipe, count, [&](const Generated& made) {
    all.push_back(made);
    return true;
  });
  return all;
}

}  // namespace quadrille
