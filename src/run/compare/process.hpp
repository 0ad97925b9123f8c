// Runs a shell command on some input, within a budget.
#pragma once

#include <string>
#include <string_view>

#include "quadrille/search.hpp"

namespace quadrille::run {

struct ProcessResult {
  std::string output;
  double seconds = 0;
  int exit_status = 0;
  std::string failure;  ///< Set if it crashed, hung, or wrote more than allowed.
};

/// The command gets a process group of its own, and nothing in that group outlives the call.
/// Throws std::system_error if it cannot be started.
ProcessResult run_process(const std::string& command, std::string_view input, const Budget& budget,
                          std::size_t max_output);

}  // namespace quadrille::run
