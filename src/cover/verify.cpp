#include "cover/verify.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

class Verified final : public Searcher {
 public:
  explicit Verified(std::unique_ptr<Searcher> engine) : engine_(std::move(engine)) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    std::uint64_t unchecked = job.limit <= tuning::kFewSolutions ? job.limit : 1;
    const Visitor check = [&](std::span<const Label> solution) {
      if (unchecked > 0) {
        --unchecked;
        require_solution(matrix, solution);
      }
      return visit(solution);
    };
    return engine_->search(matrix, job, visit ? check : visit);
  }

  [[nodiscard]] std::string strategy() const override { return engine_->strategy(); }
  bool use_checkpoint(Checkpoint& checkpoint) override { return engine_->use_checkpoint(checkpoint); }

 private:
  std::unique_ptr<Searcher> engine_;
};

/// How a solution covers an item.
struct Uses {
  std::uint32_t count = 0;
  Colour colour = kUncoloured;  // The one that all of them have, if there is one.
};

}  // namespace

std::optional<std::string> fault_in(const Matrix& matrix, std::span<const Label> solution,
                                    const std::function<std::string(Item)>& name_of) {
  const auto named = [&](Item item) { return "item " + (name_of ? name_of(item) : std::to_string(item)); };
  std::vector<bool> is_unseen(matrix.labels.empty() ? 0 : std::size_t{std::ranges::max(matrix.labels)} + 1);
  for (const Label label : solution) {
    if (label >= is_unseen.size()) return "there is no option " + std::to_string(label);
    if (is_unseen[label]) return "option " + std::to_string(label) + " is chosen twice";
    is_unseen[label] = true;
  }
  std::vector<Uses> uses(matrix.item_count);
  for (std::size_t option = 0; option < matrix.labels.size(); ++option) {
    if (!is_unseen[matrix.labels[option]]) continue;
    is_unseen[matrix.labels[option]] = false;
    for (std::size_t entry = matrix.starts[option]; entry < matrix.starts[option + 1]; ++entry) {
      Uses& own = uses[matrix.items[entry]];
      const Colour colour = matrix.colours.empty() ? kUncoloured : matrix.colours[entry];
      own.colour = own.count++ == 0 || own.colour == colour ? colour : kUncoloured;
    }
  }
  for (const Label label : solution) {
    if (is_unseen[label]) return "there is no option " + std::to_string(label);
  }

  for (std::size_t item = 0; item < uses.size(); ++item) {
    const auto [count, colour] = uses[item];
    if (item < matrix.bounds.size()) {
      if (count < matrix.bounds[item].lower || count > matrix.bounds[item].upper)
        return named(item) + " is covered " + std::to_string(count) + " times";
    } else if (count > 1 && colour == kUncoloured) {
      return named(item) + " is shared, but not in one colour";
    }
  }
  return std::nullopt;
}

void require_solution(const Matrix& matrix, std::span<const Label> solution) {
  if (const std::optional<std::string> fault = fault_in(matrix, solution))
    throw std::logic_error("a search found what is no solution, since " + *fault + "; please report this");
}

std::unique_ptr<Searcher> verified(std::unique_ptr<Searcher> engine) {
  return std::make_unique<Verified>(std::move(engine));
}

}  // namespace quadrille::cover
