// Output loses no byte, of ours or of the user's.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

TEST_CASE("output that is named as an open stream goes to that stream") {
  for (const std::string command : {"cover --count $D/queens-8.dlx --zdd", "solve $P --html"}) {
    // The page has the command line in it, which differs.
    const std::string prologue = "run() { quadrille " + command +
                                 " \"$@\"; }; run file > said; echo old > log\n"
                                 "ln -s /dev/stdout link; whole() { cat \"$@\" | wc -l; }\n";
    for (const char* way :
         {"/dev/stdout >> log", "/dev/fd/1 >> log", "/proc/self/fd/1 >> log", "link >> log", "log >> log",
          "/dev/stderr >> log 2>> log", "/dev/fd/7 >> log 7>> log", "/dev/stdout | cat >> log"}) {
      CAPTURE(command);
      CAPTURE(way);
      CHECK(sh(prologue + "run " + way + "; head -n 1 log; echo $(($(whole log) - $(whole file said)))") ==
            Outcome{"old\n1\n"});
    }
  }
}

TEST_CASE("a stream keeps the order of what goes to it") {
  CHECK(sh("(echo first; quadrille cover --count --zdd /dev/stdout; echo last) > f; cat f", "a\na\n") ==
        Outcome{"first\n2: (~1?0:1)\n3: (~0?0:2)\n1\texact\nlast\n"});
  CHECK(sh("quadrille solve --html /dev/stdout $P > f; head -n 2 f | cut -c 1-9") ==
        Outcome{"534678912\n<!DOCTYPE\n"});
}

TEST_CASE("a stream that cannot be written is refused, and its file is left alone") {
  const std::string zdd = "quadrille cover $D/queens-8.dlx --zdd ";
  check_shows(sh(": > f; " + zdd + "/dev/stdin < f; wc -c < f"),
              {.out = {"0\n"}, .err = {"cannot write /dev/stdin"}});
  check_refused(sh(zdd + "/dev/fd/77"), "cannot write /dev/fd/77");
  check_refused(sh(zdd + "/dev/stdout > /dev/full"), "No space left");
  check_refused(sh("ln -s a b; ln -s b a; " + zdd + "a"), "symbolic links");
}

TEST_CASE("a link stays a link, though its file is yet to be made") {
  CHECK(sh("ln -s file link; quadrille cover --zdd link; readlink link; head -c 2 file", "a\na\n") ==
        Outcome{"file\n2:"});
}

TEST_CASE("a non-blocking standard output loses no record") {
  // dd leaves the flag set on the pipe, and fills it.
  const std::string fill = "yes | dd bs=4096 iflag=fullblock count=64 oflag=nonblock 2> /dev/null; ";
  for (const std::string command :
       {"solve --all --limit 20000 $E$E$E$E$E.", "cover --zdd /dev/stdout $D/queens-8.dlx"}) {
    CHECK(sh("quadrille " + command + " | cat > whole\n(" + fill + "touch full; quadrille " + command +
             ") | (until test -e full; do sleep 0.01; done; sleep 0.2; grep -vx y) | cmp - whole") ==
          Outcome{""});
  }
}

TEST_CASE("a timeout holds while a long answer is written") {
  // The reader holds the writer up until its time is over.
  for (const std::string job : {"echo item; echo item) | (quadrille cover --sample 20000 --seed 1",
                                "yes item | head -n 20001) | (quadrille cover --by-option"}) {
    check_shows(
        sh('(' + job +
           " --format json --timeout 1; echo $? >&2) | (sleep 1.2; awk 'END { print (NR < 20000) }')"),
        {.out = {"1\n"}, .err = {"budget ran out\n3\n"}});
  }
}

TEST_CASE("Clp is found by its name, and the program says if it is missing") {
  const std::string broken = "for n in 0 1; do : > libClp.so.$n; done; LD_LIBRARY_PATH=$PWD quadrille ";
  const std::string problem = "a\na |2\na |1\n";
  check_shows(sh(broken + "cover --cheapest", problem), {.out = {"| cost 1\n"}, .err = {"Clp is missing"}});
  check_shows(sh(broken + "cover --explain", problem), {.err = {"Clp is missing"}});
  check_shows(sh(broken + "engines"), {.err = {"Clp is missing"}});
  CHECK(sh(broken + "cover --count", problem) == Outcome{"2\texact\n"});
}

}  // namespace
}  // namespace quadrille::tests
