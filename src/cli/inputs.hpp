// The operands of a command: files, standard input, or puzzles typed in place.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "run/chunks.hpp"

namespace quadrille::cli {

/// Standard input if there are none. On a terminal that would look like a hang, so it throws UsageError.
std::vector<std::string> operands_or_standard_input(const Arguments& arguments);

/// Reads the puzzles of each operand, until the console is stopped. An operand that cannot be read, or that
/// holds no record, goes to `on_fault` after the records before it, and the others are read all the same.
void read_operands(const std::vector<std::string>& operands, const io::ReadOptions& options,
                   const Console& console, bool in_bulk, const run::Chunker::Deliver& deliver,
                   const std::function<void(const std::string&)>& on_fault);

/// For `what`, which takes exactly one puzzle. Throws io::InputError or UsageError otherwise.
run::Chunk read_one_puzzle(const Arguments& arguments, const Console& console, std::string_view what);

}  // namespace quadrille::cli
