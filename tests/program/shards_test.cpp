// Counting in shards, under GNU parallel.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("a failed shard is resumed, and the merge equals the whole count") {
  const std::string output = shell(R"(
    G=5..6.8.......9..4...8.....78...6.......8....1.1...4....6....2....7..9......2...7.
    run() { parallel --will-cite --jobs 2 --joblog log --resume-failed \
      "echo {} >> ran; test {} != \$FAIL && quadrille count --shard {}/4 $G > {}.json" ::: 1 2 3 4; }
    export HOME=$PWD FAIL=3; run; quadrille merge *.json
    FAIL=0; run; sort ran | xargs; quadrille merge *.json; quadrille count --engine solo $G
    cat *.json | grep -c '"count":"1[0-9]\{5\}"')");
  CHECK(output == "shard 3/4 is missing\n1 2 3 3 4\n637552\texact\n637552\texact\n4\n[0]");
}

TEST_CASE("merge refuses what does not add up, by name") {
  const std::string two = "for k in 1 2; do quadrille count --shard $k/2 $E > $k; done\n";
  CHECK(shell(two + "quadrille merge 2 1") == "288\texact\n[0]");
  CHECK(shell(two + "cp 1 again; quadrille merge 1 2 again") ==
        "again:1: shard 1/2 is repeated: it is also in 1:1\n[2]");
  check_shows(shell(two + "quadrille count --shard 2/2 --rules latin $E > x; quadrille merge 1 x 2"),
              {"x:1: shard 2/2 is foreign", "[2]"});
  check_shows(shell(two + "quadrille count --shard 2/3 $E > x; quadrille merge 1 2 x"),
              {"x:1: shard 2/3 is foreign", "[2]"});
  check_shows(shell(two + "head -c 50 2 > x; quadrille merge 1 x"), {"x:1: this is no shard record", "[2]"});
  check_shows(shell(two + "sed 's/ion\":1/ion\":2/' 2 > x; quadrille merge 1 x"),
              {"x:1: the shard record is of version 2", "[2]"});
  check_shows(
      shell("quadrille count --shard 1/1 --max-nodes 9 --rules latin $E$E$E$E > x; quadrille merge x"),
      {"x:1: shard 1/1 is unfinished", "[2]"});
}

TEST_CASE("stored records of version 1 still open, and still fit shards made today") {
  const std::string stored = SOURCE_DIR "/tests/stored/";
  CHECK(shell("quadrille cover --count --shard 2/2 $D/queens-8.dlx | quadrille merge - '" + stored +
              "subtrees-1.json'") == "92\texact\n[0]");
  CHECK(shell("quadrille count --shard 2/2 "
              "5..6.8.......9..4...8.....78...6.......8....1.1...4....6....2....7..9......2...7. | tee x |"
              "quadrille merge - '" +
              stored + "bands-1.json' > a; quadrille count x | cmp - a") == "[0]");
}

}  // namespace
}  // namespace quadrille::tests
