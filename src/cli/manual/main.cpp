// Run by the build: writes the man page and the bash completion from the tables that --help uses.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>

#include <fstream>
#include <system_error>

#include "cli/command.hpp"

namespace quadrille::cli {
namespace {

/// Lines of roff that show `text` as it is.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '-') escaped += '\\';
    escaped += c == '\\' ? std::string("\\e") : std::string(1, c);
    if (c == '\n') escaped += "\\&";
  }
  return escaped + '\n';
}

std::string section_for(const Command& command) {
  std::string text =
      fmt::format(".SS {}\n.B {}.PP\n{}", command.name,
                  roff(fmt::format("quadrille {} [OPTIONS] {}", command.name, command.operands)),
                  roff(command.summary + ". " + command.description));
  for (const OptionSpec& option : listed(command.options)) {
    text += ".TP\n.B " + roff(fmt::format("--{} {}", option.name, option.value)) + roff(option.help + '.');
    if (!option.choices.empty()) text += roff(fmt::format("One of {}.", fmt::join(option.choices, ", ")));
  }
  text += ".PP\nExamples:\n";
  for (const std::string& example : command.examples) text += ".IP\n.EX\n" + roff(example) + ".EE\n";
  return text;
}

std::string man_page(const std::vector<Command>& commands) {
  std::string text = R"(.TH QUADRILLE 1 "" "quadrille )" QUADRILLE_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
quadrille \- solve, count and compare Sudoku and other exact-cover problems
.SH SYNOPSIS
.B quadrille
COMMAND [OPTIONS] [INPUT...]
.SH DESCRIPTION
An INPUT is a file, \- for standard input, or a puzzle typed as the argument.
Results go to standard output in input order; messages and progress go to standard error.
.SH COMMANDS
)";
  for (const Command& command : commands) text += section_for(command);
  return text + R"(.SH ENVIRONMENT
.TP
.B QUADRILLE_SIMD
Forces one of the instruction sets that the engines command lists.
.SH EXIT STATUS
The highest that applies.
.IP 0
Done.
.IP 1
solve: some puzzle has several solutions or none. cover without \-\-count: no solution.
.IP 2
Wrong usage, an unreadable file or record, no puzzle in the input, or a failed write.
.IP 3
A budget ran out before the answer.
.SH SIGNALS
On SIGINT, SIGTERM or SIGHUP it writes what was finished or counted so far, and then ends by that signal, which a shell
shows as status 130, 143 or 129. A second signal ends it at once.
)";
}

std::string completion(const std::vector<Command>& commands) {
  std::string names;
  std::string values;
  std::string options;
  for (const Command& command : commands) {
    names += command.name + ' ';
    options += fmt::format("    {}:*:-*) words='", command.name);
    for (const OptionSpec& option : listed(command.options)) {
      options += "--" + option.name + ' ';
      if (option.choices.empty()) continue;
      values += fmt::format("    {}:--{}:*) words='{}' ;;\n", command.name, option.name,
                            fmt::join(option.choices, " "));
    }
    options += "' ;;\n";
  }
  return fmt::format(R"(# bash completion for quadrille. Where it offers nothing, bash completes file names.
_quadrille() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words=''
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}}:$current in
{}{}  esac
  if ((COMP_CWORD == 1)); then words='{}--help --version'; fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _quadrille quadrille
)",
                     values, options, names);
}

void write_file(const std::string& path, std::string_view content) {
  std::ofstream file(path, std::ios::binary);
  file << content;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}

}  // namespace
}  // namespace quadrille::cli

/// Takes the two files to write.
int main(int argc, char** argv) try {
  namespace cli = quadrille::cli;
  if (argc != 3) return 2;
  cli::write_file(argv[1], cli::man_page(cli::all_commands()));
  cli::write_file(argv[2], cli::completion(cli::all_commands()));
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
