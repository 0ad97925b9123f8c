// Sets a branching rule of one's own beside Knuth's, on the exact-cover file that the argument names.

#include <iostream>
#include <quadrille/compare.hpp>
#include <quadrille/files.hpp>

/// Like Knuth's rule, but of the items with the fewest branches it takes the one nearest the middle.
std::size_t fewest_then_central(std::span<const quadrille::OpenItem> open) {
  const auto rank = [&](std::size_t i) {
    return std::pair(open[i].branches, std::max(i, open.size() - 1 - i));
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i < open.size(); ++i) {
    if (rank(i) < rank(best)) best = i;
  }
  return best;
}

int main(int argc, char** argv) {
  quadrille::Corpus corpus{argc > 1 ? argv[1] : "-", {}};
  corpus.problem = quadrille::read_cover(corpus.name).problem;
  const quadrille::CompareOptions options{.engines = {"dlx+first", "dlx"},
                                          .rules = {{"central", fewest_then_central}}};
  for (const quadrille::Measurement& result : quadrille::compare({corpus}, options).results) {
    const quadrille::Tally& tally = result.tallies[0];
    std::cout << result.engine << ": " << tally.solutions.to_string() << " solutions, "
              << tally.nodes.value_or(0) << " nodes\n";
  }
}
