// Runs the built program as a user would, from a shell in an empty folder.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "fixtures.hpp"
#include "run/compare/process.hpp"

namespace quadrille::tests {

/// Standard output and error together, then "[STATUS]". $P and $S are the fixtures' puzzle and solution, $E
/// is the empty 4x4 grid, and $D is data/.
inline std::string shell(const std::string& script, const std::string& input = "") {
  const std::string prologue =
      std::string("export PATH='" BINARY_DIR "':\"$PATH\" D='" SOURCE_DIR "/data' E=................ P=") +
      kPuzzle + " S=" + kSolution + "; T=$(mktemp -d); cd \"$T\"; exec 2>&1\n";
  const run::ProcessResult result = run::run_process(
      prologue + "(" + script + "\n); echo \"[$?]\"; rm -r \"$T\"", input, {.seconds = 300}, 1U << 28U);
  return result.failure + result.output.substr(0, result.output.size() - 1);
}

inline void check_shows(const std::string& output, std::initializer_list<std::string_view> wanted) {
  CAPTURE(output);
  for (const std::string_view text : wanted) {
    CAPTURE(text);
    CHECK(output.find(text) != std::string::npos);
  }
}

}  // namespace quadrille::tests
