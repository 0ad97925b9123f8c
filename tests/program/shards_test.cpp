// Counting in shards, under GNU parallel.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("a failed shard is resumed, and the merge equals the whole count") {
  const Outcome output = sh(R"(
    G=5..6.8.......9..4...8.....78...6.......8....1.1...4....6....2....7..9......2...7.
    run() { parallel --will-cite --jobs 2 --joblog log --resume-failed \
      "echo {} >> ran; test {} != \$FAIL && quadrille count --shard {}/4 $G > {}.json" ::: 1 2 3 4; }
    export HOME=$PWD FAIL=3; run; quadrille merge *.json
    FAIL=0; run; sort ran | xargs; quadrille merge *.json; quadrille count --engine solo $G
    cat *.json | grep -c '"count":"1[0-9]\{5\}"')");
  CHECK(output == Outcome{"1 2 3 3 4\n637552\texact\n637552\texact\n4\n", "shard 3/4 is missing\n"});
}

TEST_CASE("merge refuses what does not add up, by name") {
  const std::string two = "for k in 1 2; do quadrille count --shard $k/2 $E > $k; done\n";
  CHECK(sh(two + "quadrille merge 2 1") == Outcome{"288\texact\n"});
  CHECK(sh(two + "cp 1 again; quadrille merge 1 2 again") ==
        Outcome{"", "again:1: shard 1/2 is repeated: it is also in 1:1\n", 2});
  check_refused(sh(two + "quadrille count --shard 2/2 --rules latin $E > x; quadrille merge 1 x 2"),
                "x:1: shard 2/2 is foreign");
  check_refused(sh(two + "quadrille count --shard 2/3 $E > x; quadrille merge 1 2 x"),
                "x:1: shard 2/3 is foreign");
  check_refused(sh(two + "head -c 50 2 > x; quadrille merge 1 x"), "x:1: this is no shard record");
  check_refused(sh(two + "sed 's/ion\":1/ion\":2/' 2 > x; quadrille merge 1 x"),
                "x:1: the shard record is of version 2");
  check_refused(sh("quadrille count --shard 1/1 --max-nodes 9 --rules latin $E$E$E$E > x; quadrille merge x"),
                "x:1: shard 1/1 is unfinished");
}

TEST_CASE("stored records of version 1 still open, and still fit shards made today") {
  const std::string stored = SOURCE_DIR "/tests/stored/";
  CHECK(sh("quadrille cover --count --shard 2/2 $D/queens-8.dlx | quadrille merge - '" + stored +
           "subtrees-1.json'") == Outcome{"92\texact\n"});
  CHECK(sh("quadrille count --shard 2/2 "
           "5..6.8.......9..4...8.....78...6.......8....1.1...4....6....2....7..9......2...7. | tee x |"
           "quadrille merge - '" +
           stored + "bands-1.json' > a; quadrille count x | cmp - a") == Outcome{""});
}

/// Writes the manual's block that has this text to the file `recipe`, less the lines that make its input.
std::string recipe_with(const std::string& text) {
  return "export HOME=$PWD PARALLEL='--will-cite --jobs 2'; mkdir data\n"
         "awk -v RS='```' '/^console/ && index($0, \"" +
         text +
         "\")' '" SOURCE_DIR
         "/docs/many-machines.md' | sed -n 's/^[$] //p' | grep -v '> grid.txt' > recipe\n";
}

TEST_CASE("the manual's recipes take no record of an earlier file as done") {
  const std::string twice = "echo $E > grid.txt; bash recipe; echo 1${E#.} > grid.txt; ";
  CHECK(sh(recipe_with("{}.json") + twice + "bash recipe") == Outcome{"288\texact\n72\texact\n"});
  // The second time, the array is merged before any of its jobs has run.
  CHECK(sh(recipe_with("SBATCH") + twice + "sed 's/in 1 2 3 4; do/in; do/' recipe | bash").out ==
        "288\texact\n");
}

TEST_CASE("the manual's recipe for a corpus redoes what failed, and all if the job or a file has changed") {
  const std::string corpus =
      recipe_with("split -n") +
      "for i in 1 2 3 4; do echo $E; done > data/hard.txt; sed -i 's/| wc -l/| sort -u/' recipe\n";
  CHECK(sh(corpus + "sed -i 's/quadrille solve/quadrille count --regions=map/' recipe\n"
                    "echo 1122112233443344 > map; bash recipe; echo 1111222233334444 > map; bash recipe\n"
                    "sed -i s/^./1/ data/hard.txt; bash recipe; sed -i 's/ count / count --limit 5 /' "
                    "recipe; bash recipe") == Outcome{"288\texact\n576\texact\n144\texact\n5\tat-least\n"});
  CHECK(sh(corpus +
           "sed -i 's/| sort -u/| wc -l/' recipe; sed '/^parallel/i mkdir \"$work/ab.out\"' recipe | bash\n"
           "rmdir */ab.out; bash recipe")
            .out == "3\n4\n");
}

}  // namespace
}  // namespace quadrille::tests
