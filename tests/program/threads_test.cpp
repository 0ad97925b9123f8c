// The program on several threads.

#include "bench/problems.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

std::string in_knuths_format(const cover::Matrix& matrix) {
  std::string text;
  for (cover::Item item = 0; item < matrix.item_count; ++item)
    text += (item == matrix.primary_count() ? "| i" : "i") + std::to_string(item) + ' ';
  for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
    text += '\n';
    for (const cover::Item item : matrix.option(option)) text += 'i' + std::to_string(item) + ' ';
  }
  return text;
}

TEST_CASE("a search long enough to be cut into parts lists the same bytes on any number of threads") {
  // Twelve queens take over 300,000 nodes, and a search is cut after some 20,000.
  CHECK(shell("cat > f; quadrille cover --all --threads 1 f > a; quadrille cover --all --threads 3 f > b; "
              "cmp a b && grep -c '^$' a",
              in_knuths_format(bench::queens(12))) == "14200\n[0]");
}

}  // namespace
}  // namespace quadrille::tests
