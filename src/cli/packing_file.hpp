// Packing puzzles as operands.
#pragma once

#include <string>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "quadrille/packing.hpp"

namespace quadrille::cli {

/// For the commands that take other inputs too.
bool names_a_packing(const std::string& operand);

OptionSpec leave_option();

/// Throws InputError.
std::string read_packing_text(const std::string& operand);

/// Heeds --leave, and says the puzzle's warnings. Throws InputError, and what Packing::parse does for
/// `budget`.
Packing parse_packing(const std::string& operand, std::string_view text, const Budget& budget,
                      const Arguments& arguments, Console& console);

/// Both steps, for the commands whose --timeout is for each of several searches, and so not for this.
Packing read_packing(const std::string& operand, const Arguments& arguments, Console& console);

}  // namespace quadrille::cli
