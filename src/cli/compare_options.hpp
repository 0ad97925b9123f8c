// The options of `compare` that say what to run: their rows of the table, and what they mean.
#pragma once

#include "cli/common_options.hpp"
#include "quadrille/compare.hpp"

namespace quadrille::cli {

Options compare_options();
CompareOptions compare_options_from(const Arguments& arguments, Console& console);

}  // namespace quadrille::cli
