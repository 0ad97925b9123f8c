// The commands. Each is defined in the file of its name, in commands/.
#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/console.hpp"

namespace quadrille::cli {

/// The highest that applies is the exit status.
enum class Status : std::uint8_t { done = 0, negative = 1, faulty = 2, out_of_budget = 3 };

struct Command {
  std::string name;
  std::string operands;
  std::string summary;
  std::string description;
  Options options;
  std::vector<std::string> examples;
  Status (*run)(const Arguments&, Console&);
};

Command solve_command();
Command count_command();
Command check_command();
Command compare_command();
Command trace_command();
Command cover_command();
Command pack_command();
Command generate_command();
Command rate_command();
Command canon_command();
Command convert_command();
Command merge_command();
Command engines_command();

std::vector<Command> all_commands();

/// `words` are the arguments after the program's name. The status means nothing if a signal has come.
Status run_program(const std::vector<std::string>& words);

}  // namespace quadrille::cli
