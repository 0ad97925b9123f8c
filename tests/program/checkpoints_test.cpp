// --checkpoint and --progress.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

/// `queens N` and `dominoes ROWSxCOLUMNS` write problems.
Outcome with_problems(const std::string& script) {
  return sh(R"sh(queens() { awk -v n=$1 'BEGIN {
      for (i = 0; i < n; i++) printf "r%d c%d ", i, i; printf "|"
      for (i = 0; i < 2 * n - 1; i++) printf " a%d b%d", i, i; print ""
      for (r = 0; r < n; r++) for (c = 0; c < n; c++) print "r" r, "c" c, "a" r + c, "b" n - 1 + r - c }'; }
    dominoes() { printf 'board %s\npieces dominoes any\n' $1; }
    await() { n=0; until "$@"; do test $((n += 1)) -lt 3000 || { echo "never: $*"; return 1; }; sleep 0.01; done; }
  )sh" + script);
}

TEST_CASE("a count that runs out of nodes goes on from its checkpoint, and then only prints") {
  for (const std::string engine : {"auto", "dlx", "bitset+weighted+look", "sweep"}) {
    CAPTURE(engine);
    const Outcome outcome = with_problems(R"(queens 11 > q; runs=0
      count() { quadrille cover --count --checkpoint c --engine )" +
                                          engine + R"( "$@" q; }
      until count --max-nodes 3000 --threads $((1 + runs % 2)) > out; do test $((runs += 1)) -lt 200 || break; done
      test $runs -gt 0 && cat out; count --max-nodes 1; ls -A)");
    CHECK(outcome == Outcome{"2680\texact\n2680\texact\nc\nout\nq\n"});
  }
}

TEST_CASE("a checkpoint goes with a grid, a packing and a shard") {
  CHECK(sh("for run in 1 2; do quadrille count --checkpoint c --format json $E; done") ==
        sh("for run in 1 2; do quadrille count --format json $E; done"));
  CHECK(sh("quadrille count --checkpoint c $P") == Outcome{"1\texact\n"});
  CHECK(with_problems("dominoes 8x8 | quadrille pack --count --checkpoint c") ==
        Outcome{"12988816\texact\n"});
  CHECK(with_problems(R"(queens 10 > q
    for k in 1 2; do
      until quadrille cover --count --engine dlx --shard $k/2 --max-nodes 5000 --checkpoint c$k q > $k.json; do :; done
    done; quadrille merge *.json)") == Outcome{"724\texact\n"});
}

TEST_CASE("a level that no longer fits in the memory is refused, and not dropped") {
  const Outcome outcome = with_problems(R"(dominoes 20x20 | quadrille pack --to dlx > d
    quadrille cover --count --checkpoint c --max-nodes 1500000 d > out; cp c kept
    quadrille cover --count --checkpoint c --max-nodes 100000 --memory 3M d; status=$?; cmp c kept; exit $status)");
  check_refused(outcome, "memory");
}

TEST_CASE("a signal saves the count, and --progress shows in a log") {
  const Outcome outcome = with_problems(R"(queens 20 > q
    quadrille cover --count --engine dlx --progress --checkpoint c q > out 2> log &
    await grep -qs '% done, about .* left$' log; kill $!; wait $! 2> /dev/null; echo $?
    quadrille cover --count --engine dlx --max-nodes 1 --checkpoint c q > again
    test $(cut -f 1 out) -gt 0 && test $(cut -f 1 again) -ge $(cut -f 1 out) && echo kept)");
  CHECK(outcome == Outcome{"143\nkept\n"});
}

TEST_CASE("an engine that cannot keep a checkpoint is not said to be unknown") {
  check_refused(sh("quadrille count --engine slice --size 9 --checkpoint c"), "which 'slice' is not");
}

TEST_CASE("any file but this count's checkpoint is refused, and left as it is") {
  const auto after = [](const std::string& change, const std::string& arguments = "") {
    return with_problems(
        "queens 9 > q; quadrille cover --count --engine dlx --max-nodes 999 --checkpoint c q > out\n" +
        change + "; cp c kept; quadrille cover --count --checkpoint c " + arguments +
        " q; status=$?; cmp c kept; exit $status");
  };
  check_refused(after("queens 8 > q"), "c is the checkpoint of another problem");
  check_refused(after(":", "--without 5"), "c is the checkpoint of another problem");
  check_refused(after(":", "--shard 1/2"), "of the whole count, and not of shard 1/2");
  check_refused(after("cp q c"), "which is not a checkpoint");
  check_refused(after("LC_ALL=C sed -i '1s/v1/v2/' c"), "a version that this release does not know");
  for (const std::string size : {"24", "-8", "-1", "+8"})
    check_refused(after("truncate -s " + size + " c"), "is cut or damaged");
  for (const std::string place : {"24", "90", "300"})
    check_refused(after("printf Z | dd of=c bs=1 conv=notrunc status=none seek=" + place),
                  "is cut or damaged");
  check_refused(after(":", "--engine textbook"), "can keep no checkpoint");
  check_refused(after(":", "--limit 5"), "--limit");
  check_refused(sh("quadrille count --checkpoint /dev/stdout $E"), "needs a file");
  check_refused(sh("quadrille count --checkpoint c $E $E"), "takes one puzzle");
}

TEST_CASE("stored checkpoints of version 1 go on where they stopped") {
  const auto afresh_and_resumed = [](const std::string& name, const std::string& command) {
    return with_problems(command + " | cut -f 2; cp '" SOURCE_DIR "/tests/stored/" + name +
                         "-1.checkpoint' c; " + command + " --checkpoint c");
  };
  CHECK(afresh_and_resumed("trees", "queens 10 | quadrille cover --count --engine dlx --max-nodes 9000") ==
        Outcome{"at-least\n724\texact\n"});
  CHECK(
      afresh_and_resumed("sweep", "dominoes 4x300 | quadrille pack --count --engine sweep --max-nodes 250") ==
      Outcome{"at-least\n" + with_problems("dominoes 4x300 | quadrille pack --count --engine memo").out});
}

}  // namespace
}  // namespace quadrille::tests
