// Runs a shell command, or a function that may crash, in a process of its own and within a budget.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "quadrille/search.hpp"

namespace quadrille::run {

struct ProcessResult {
  std::string output;  ///< As far as it got.
  double seconds = 0;
  int exit_status = 0;
  bool timed_out = false;
  std::string failure;  ///< Set if it crashed, hung, or wrote more than allowed.
};

/// The command gets a process group of its own, and nothing in that group outlives the call, or this process.
/// Throws std::system_error if it cannot be started.
ProcessResult run_process(const std::string& command, std::string_view input, const Budget& budget,
                          std::size_t max_output);

/// The same for a copy of this process, which calls `work` with the descriptor of its output.
ProcessResult run_forked(const std::function<void(int)>& work, const Budget& budget);

}  // namespace quadrille::run
