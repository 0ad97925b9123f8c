#include "run/compare/corpus.hpp"

#include <algorithm>

#include "sudoku/symmetry.hpp"

namespace quadrille::run {

void Sampler::add(const Chunk& chunk) {
  for (const Record& record : chunk.records) {
    if (!record.valid) continue;
    const std::size_t rank = seen_++;
    const auto kept = [&] { return Kept{rank, record.line, sudoku::Batch(chunk.puzzles[record.index])}; };
    if (size_ == 0 || kept_.size() < size_) {
      kept_.push_back(kept());
    } else if (const std::size_t slot = random_.below(seen_); slot < size_) {
      kept_[slot] = kept();
    }
  }
}

Corpus Sampler::take(std::string name, bool shuffle) {
  Corpus corpus{std::move(name), seen_, {}};
  std::ranges::sort(kept_, {}, &Kept::rank);
  for (const Kept& kept : kept_) {
    auto group = std::ranges::find_if(corpus.groups, [&](const Corpus::Group& other) {
      return other.puzzles.shape() == kept.puzzle.shape() &&
             other.puzzles.has_pencilmarks() == kept.puzzle.has_pencilmarks();
    });
    if (group == corpus.groups.end())
      group = corpus.groups.insert(group, {sudoku::Batch(kept.puzzle.shape()), {}});
    if (shuffle) {
      sudoku::add_shuffled(kept.puzzle[0], random_, group->puzzles);
    } else {
      group->puzzles.add(kept.puzzle[0]);
    }
    group->lines.push_back(kept.line);
  }
  return corpus;
}

}  // namespace quadrille::run
