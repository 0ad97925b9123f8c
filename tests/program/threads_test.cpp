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
  CHECK(sh("cat > f; quadrille cover --all --threads 1 f > a; quadrille cover --all --threads 3 f > b; "
           "cmp a b && grep -c '^$' a",
           in_knuths_format(bench::queens(12))) == Outcome{"14200\n"});
}

TEST_CASE("SIGTERM ends every engine with a lower bound and status 143") {
  for (const EngineInfo& engine : all_engines()) {
    if (!engine.available || !engine.counts) continue;
    CAPTURE(engine.name);
    const std::string grid =
        engine.any_shape
            ? "--size 16"
            : "1...........4...........7......2...........5..................3..6............... --threads 1";
    check_shows(
        sh("timeout --preserve-status 0.3 quadrille count --engine " + std::string(engine.name) + ' ' + grid),
        {.out = {"\tat-least\n"}, .status = 143});
  }
}

#if !defined(__clang__)  // The sanitizers, which clang builds, need far more address space.
TEST_CASE("threads that cannot start leave the answer or a message, and no hang") {
  for (const std::string& command : std::vector<std::string>{
           "cover --all f", "cover --count f", "solve $D/beyond.txt", "generate --seed 1 --count 3000"}) {
    const Outcome output = sh("cat > f; quadrille " + command +
                                  " --threads 1 > a; ulimit -v 300000; timeout -s KILL 60 quadrille " +
                                  command + " --threads 64 > b && cmp a b",
                              in_knuths_format(bench::queens(12)));
    CAPTURE(output);
    CHECK((output == Outcome{""} || output == Outcome{"", "quadrille: out of memory\n", 2}));
  }
}
#endif

}  // namespace
}  // namespace quadrille::tests
