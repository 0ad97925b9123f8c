#include "run/compare/sample.hpp"

#include <algorithm>

#include "io/grid_writer.hpp"
#include "sudoku/symmetry.hpp"

namespace quadrille::run {
namespace {

/// Keeps a uniform sample of a stream. A size of zero keeps everything.
class Reservoir {
 public:
  explicit Reservoir(const CompareOptions& options) : size_(options.sample), random_(options.seed) {}

  void add(const sudoku::Puzzle& puzzle, std::size_t line) {
    const std::size_t rank = seen_++;
    if (size_ == 0 || kept_.size() < size_) {
      kept_.push_back({rank, line, sudoku::to_grid(puzzle)});
    } else if (const std::size_t slot = random_.below(seen_); slot < size_) {
      kept_[slot] = {rank, line, sudoku::to_grid(puzzle)};
    }
  }

  /// In the order of the stream.
  Corpus take(std::string name) {
    Corpus corpus{std::move(name), {}, {}, seen_};
    std::ranges::sort(kept_, {}, &Kept::rank);
    for (Kept& kept : kept_) {
      corpus.puzzles.push_back(std::move(kept.puzzle));
      corpus.lines.push_back(kept.line);
    }
    return corpus;
  }

 private:
  struct Kept {
    std::size_t rank;
    std::size_t line;
    Grid puzzle;
  };

  std::size_t size_;
  Random random_;
  std::size_t seen_ = 0;
  std::vector<Kept> kept_;
};

std::pair<const Sample::Group*, std::size_t> locate(const Sample& sample, std::size_t index) {
  const Sample::Group* group = sample.groups.data();
  for (; index >= group->lines.size(); ++group) index -= group->lines.size();
  return {group, index};
}

}  // namespace

std::size_t Sample::size() const {
  std::size_t count = problem != nullptr ? 1 : 0;
  for (const Group& group : groups) count += group.lines.size();
  return count;
}

sudoku::Puzzle Sample::puzzle(std::size_t index) const {
  const auto [group, offset] = locate(*this, index);
  return group->puzzles[offset];
}

std::size_t Sample::line(std::size_t index) const {
  if (problem != nullptr) return 1;
  const auto [group, offset] = locate(*this, index);
  return group->lines[offset];
}

std::string Sample::text(std::size_t index) const {
  std::string written;
  if (problem == nullptr)
    io::write_line(written, puzzle(index), io::usual_notation(puzzle(index).shape.size()));
  return written;
}

std::string Sample::place(std::size_t index) const {
  return problem != nullptr ? "the problem" : "line " + std::to_string(line(index));
}

Corpus read_corpus(const Inputs& input, const CompareOptions& options, const FaultVisitor& on_fault) {
  Reservoir reservoir(options);
  const auto add = [&](const Chunk& chunk) {
    for (const Chunk::Entry& entry : chunk.entries) {
      if (entry.valid) {
        reservoir.add(chunk.puzzles[entry.index], entry.line);
      } else {
        on_fault(chunk.place_of(entry.line) + ": " + chunk.causes[entry.index]);
      }
    }
  };
  read_chunks(input, true, add, on_fault);
  return reservoir.take(name_of_operand(input.operands.front()));
}

Sample draw_sample(const Corpus& corpus, const CompareOptions& options) {
  if (corpus.problem && !corpus.puzzles.empty())
    throw std::invalid_argument("a corpus has puzzles or a problem, and not both");
  if (corpus.problem) return {corpus.name, 1, {}, &*corpus.problem};
  if (corpus.puzzles.empty()) throw std::invalid_argument("the corpus '" + corpus.name + "' has no puzzle");
  if (!corpus.lines.empty() && corpus.lines.size() != corpus.puzzles.size())
    throw std::invalid_argument("a corpus needs a line for every puzzle or for none");
  Reservoir reservoir(options);
  for (std::size_t index = 0; index < corpus.puzzles.size(); ++index)
    reservoir.add(sudoku::view(corpus.puzzles[index]),
                  corpus.lines.empty() ? index + 1 : corpus.lines[index]);
  const Corpus drawn = reservoir.take(corpus.name);
  Sample sample{drawn.name, std::max(corpus.available, drawn.available), {}};

  // One stream of numbers serves the draw and then the shuffle. Stored results depend on that.
  Random random(options.seed);
  for (std::size_t used = drawn.puzzles.size(); used < sample.available; ++used) random.below(1);
  for (std::size_t index = 0; index < drawn.puzzles.size(); ++index) {
    const sudoku::Puzzle puzzle = sudoku::view(drawn.puzzles[index]);
    auto group = std::ranges::find_if(sample.groups,
                                      [&](const Sample::Group& own) { return own.puzzles.can_take(puzzle); });
    if (group == sample.groups.end()) group = sample.groups.insert(group, {sudoku::Batch(puzzle.shape), {}});
    if (options.shuffle) {
      sudoku::add_shuffled(puzzle, random, group->puzzles);
    } else {
      group->puzzles.add(puzzle);
    }
    group->lines.push_back(drawn.lines[index]);
  }
  return sample;
}

}  // namespace quadrille::run
