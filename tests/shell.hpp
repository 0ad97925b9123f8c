// Runs the built program as a user would, from a shell in an empty folder.
#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "fixtures.hpp"
#include "run/compare/process.hpp"

namespace quadrille::tests {

/// What a script wrote to standard output and to standard error, and its exit status.
struct Outcome {
  std::string out;
  std::string err = {};
  int status = 0;

  bool operator==(const Outcome&) const = default;
  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "\nout: " << outcome.out << "\nerr: " << outcome.err << "\nstatus: " << outcome.status;
  }
};

/// $P and $S are the fixtures' puzzle and solution, $E is the empty 4x4 grid, and $D is data/.
inline Outcome sh(const std::string& script, const std::string& input = "") {
  const std::string prologue =
      std::string("export PATH='" BINARY_DIR "':\"$PATH\" D='" SOURCE_DIR "/data' E=................ P=") +
      kPuzzle + " S=" + kSolution + "; T=$(mktemp -d); mkdir \"$T/work\"; cd \"$T/work\"\n";
  // What comes back is standard output, a NUL, standard error, a NUL and the status.
  const std::string epilogue = R"( 2>> "$T/err"; status=$?
    printf '\0'; tr -d '\0' < "$T/err"; printf '\0%s' $status; rm -r "$T")";
  const run::ProcessResult result =
      run::run_process(prologue + "(" + script + "\n)" + epilogue, input, {.seconds = 300}, 1U << 28U);
  const std::string& all = result.output;
  if (!result.failure.empty() || all.find('\0') == std::string::npos) return {all, result.failure, -1};
  const std::size_t second = all.rfind('\0');
  const std::size_t first = all.rfind('\0', second - 1);
  return {all.substr(0, first), all.substr(first + 1, second - first - 1), std::stoi(all.substr(second + 1))};
}

inline void check_shows(const std::string& output, std::initializer_list<std::string_view> wanted) {
  CAPTURE(output);
  for (const std::string_view text : wanted) {
    CAPTURE(text);
    CHECK(output.find(text) != std::string::npos);
  }
}

/// Pieces of text that each stream must have somewhere, and the exact status.
struct Shown {
  std::initializer_list<std::string_view> out = {};
  std::initializer_list<std::string_view> err = {};
  int status = 0;
};

inline void check_shows(const Outcome& outcome, const Shown& wanted) {
  CAPTURE(outcome);
  check_shows(outcome.out, wanted.out);
  check_shows(outcome.err, wanted.err);
  CHECK(outcome.status == wanted.status);
}

/// Status 2, the cause on standard error, and nothing on standard output.
inline void check_refused(const Outcome& outcome, const std::string& cause) {
  check_shows(outcome, {.err = {cause}, .status = 2});
  CHECK(outcome.out == "");
}

}  // namespace quadrille::tests
