// Reads what an external program wrote about an exact-cover problem. Whatever else it prints is passed over.
#pragma once

#include <optional>
#include <string_view>

#include "quadrille/exact_cover.hpp"

namespace quadrille::run {

/// The last word that is a whole number.
std::optional<Count> count_in(std::string_view output);

struct FirstAnswer {
  enum class Kind : std::uint8_t { missing, unknown, none, solution };
  Kind kind = Kind::missing;
  std::vector<std::int64_t> numbers = {};  ///< Of the solution's options, from 1. They may be out of range.
};

/// A line of options' numbers, or `none`; a SAT solver's verdict and model; or what Knuth's programs print.
FirstAnswer first_answer_in(std::string_view output, int exit_status, const CoverProblem& problem);

}  // namespace quadrille::run
