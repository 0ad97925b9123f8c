// Finds the command, runs it, and turns whatever goes wrong into a message and a status.

#include <fmt/format.h>

#include <algorithm>
#include <new>

#include "cli/command.hpp"
#include "io/input.hpp"

namespace quadrille::cli {
namespace {

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "Usage: quadrille COMMAND [OPTIONS] [INPUT...]\n\nSolve, count and compare Sudoku and other "
      "exact-cover problems.\n\nCommands:\n";
  for (const Command& command : commands) text += fmt::format("  {:<10}{}\n", command.name, command.summary);
  return text +
         "\nAn INPUT is a file, - for standard input, or a puzzle typed as the argument.\n"
         "'quadrille COMMAND --help' shows a command's options and examples; 'quadrille --version' the "
         "version.\n";
}

std::string help_for(const Command& command) {
  std::string text =
      fmt::format("Usage: quadrille {} [OPTIONS] {}\n\n{}.\n{}\n\n{}\nExamples:\n", command.name,
                  command.operands, command.summary, command.description, describe_options(command.options));
  for (const std::string& example : command.examples) text += "  " + example + '\n';
  return text;
}

Status dispatch_command(std::vector<std::string> words, Console& console) {
  const std::vector<Command> commands = all_commands();
  if (words.empty()) {
    console.note(overview(commands));
    return Status::faulty;
  }
  const auto asks_for_help = [](const std::string& word) { return word == "--help" || word == "-h"; };
  if (words[0] == "help")
    words =
        words.size() > 1 ? std::vector<std::string>{words[1], "--help"} : std::vector<std::string>{"--help"};
  if (words[0] == "--version" || asks_for_help(words[0])) {
    console.write(words[0] == "--version" ? "quadrille " QUADRILLE_VERSION "\n" : overview(commands));
    return Status::done;
  }
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command == commands.end())
    throw std::invalid_argument(io::quote(words[0]) + " is no command; see 'quadrille --help'");
  words.erase(words.begin());
  if (std::any_of(words.begin(), std::ranges::find(words, "--"), asks_for_help)) {
    console.write(help_for(*command));
    return Status::done;
  }
  try {
    const Arguments arguments(command->options, words);
    if (arguments.has("progress")) console.log_progress();
    return command->run(arguments, console);
  } catch (const UsageError& error) {
    throw std::invalid_argument(fmt::format("{}; see 'quadrille {} --help'", error.what(), command->name));
  }
}

}  // namespace

std::vector<Command> all_commands() {
  std::vector commands = {solve_command(),  count_command(), check_command(),   compare_command(),
                          trace_command(),  cover_command(), pack_command(),    generate_command(),
                          rate_command(),   canon_command(), convert_command(), merge_command(),
                          engines_command()};
  for (Command& command : commands) command.options.push_back({"help", "", "Show this help"});
  return commands;
}

Status run_program(const std::vector<std::string>& words) {
  Console console;
  try {
    const Status status = dispatch_command(words, console);
    console.sum_up_complaints();
    console.flush();
    return status;
  } catch (const ClosedPipe&) {
    return Status::faulty;
  } catch (const InputError& error) {
    if (!console.stopped()) console.say(error.what());
  } catch (const CutShort& cut) {
    console.say(std::string("quadrille: ") + cut.what());
    return Status::out_of_budget;
  } catch (const std::bad_alloc&) {
    console.say("quadrille: out of memory");
  } catch (const std::exception& error) {
    console.say(std::string("quadrille: ") + error.what());
  }
  return Status::faulty;
}

}  // namespace quadrille::cli
