// Signals, as a shell expects them. Each is sent only once the program has shown that it is at work.

#include "shell.hpp"

namespace quadrille::tests {
namespace {

/// A shell's background job has SIGINT ignored, which $RUN undoes. `await` waits until a command succeeds.
Outcome with_jobs(const std::string& script) {
  return sh(R"sh(RUN='env --default-signal'; ENDLESS="quadrille solve --all $E$E$E$E$E."
    await() { n=0; until "$@"; do test $((n += 1)) -lt 2000 || { echo "never: $*"; return 1; }; sleep 0.01; done; }
    has_ended() { ! grep -qs '^State:.[^Z]' /proc/$1/status; }
    status_of() { wait $1 2> /dev/null; echo $?; }
  )sh" + script);
}

TEST_CASE("after its last whole record the program dies of the signal") {
  // xargs tells a death from an exit status, as a shell's $? does not.
  for (const auto& [name, number] : {std::pair("INT", "2"), {"TERM", "15"}, {"HUP", "1"}}) {
    CAPTURE(name);
    check_shows(
        with_jobs(std::string(R"(echo 'echo $$ > pid; exec "$@"' > start
      echo $ENDLESS | LC_ALL=C xargs $RUN sh start > out &
      await test -s out; kill -s )") +
                  name + " $(cat pid); status_of $!; tail -n 1 out"),
        {.out = {"125\n-\tunknown\n"}, .err = {std::string("terminated by signal ") + number + '\n'}});
  }
}

TEST_CASE("Ctrl-C stops a shell's loop") {
  CHECK(
      with_jobs(
          R"($RUN bash -c 'for limit in 999999999 1; do echo $limit >> rounds; sh -c "echo \$\$ > pid; exec $0 --limit $limit"; done' "$ENDLESS" > out &
    await test -s out; kill -s INT $! $(cat pid); status_of $!; cat rounds)") == Outcome{"130\n999999999\n"});
}

TEST_CASE("a second signal ends the program while its pipe is stalled") {
  const std::string stalled = R"(mkfifo pipe; exec 3<> pipe; $RUN $ENDLESS > pipe &
    head -c 1 <&3 > /dev/null; yes | dd bs=1 oflag=nonblock of=pipe 2> /dev/null
  )";
  CHECK(with_jobs(stalled + "kill -s INT $!; kill -s TERM $!; await has_ended $! && status_of $! > status; "
                            "grep -cxE '130|143' status") == Outcome{"1\n"});
  CHECK(with_jobs(stalled +
                  "ends() { kill -s INT $1 2> /dev/null; has_ended $1; }; await ends $! && status_of $!") ==
        Outcome{"130\n"});
}

TEST_CASE("a signal that was ignored at the start stays ignored") {
  CHECK(with_jobs(R"(mkfifo in; env --ignore-signal=INT,TERM,HUP quadrille count < in > out &
    exec 3> in; echo $P >&3; await test -s out
    for signal in INT TERM HUP; do kill -s $signal $!; done
    trap '' PIPE; echo $P >&3; exec 3>&-; status_of $!; cat out)") == Outcome{"0\n1\texact\n1\texact\n"});
}

TEST_CASE("no added solver outlives the program, however that ends") {
  const std::string compare = "$RUN quadrille compare --engines none $P > /dev/null 2>&1 ";
  for (const std::string signal : {"HUP", "KILL"}) {
    CAPTURE(signal);
    const std::string end =
        "kill -s " + signal + " $!; await has_ended $solver || kill -s KILL $solver; await has_ended $!";
    CHECK(with_jobs(compare +
                    "--external 'x=sleep 100 & echo $! > pid; wait' &\n"
                    "await test -s pid; solver=$(cat pid); " +
                    end) == Outcome{""});
    // The solver is the child that is a copy of the program.
    CHECK(
        with_jobs(
            compare +
            "--library x='" BINARY_DIR "/tests/libsmall_solver.so:hangs' &\n"
            R"sh(find_copy() { solver=$(grep -sh "^[0-9]* (quadrille) S $1 " /proc/[0-9]*/stat | cut -d ' ' -f 1); test "$solver"; }
      await find_copy $!; )sh" +
            end) == Outcome{""});
  }
}

}  // namespace
}  // namespace quadrille::tests
