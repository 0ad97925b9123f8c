// An exact-cover problem as input for other solvers. docs/comparing.md has the formats.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>

#include "quadrille/exact_cover.hpp"

namespace quadrille::io {

enum class ProblemFormat : std::uint8_t { dlx, cnf, lp };
inline constexpr std::array kProblemFormatNames = {"dlx", "cnf", "lp"};

/// A problem, with what its author knows of it besides.
struct Statement {
  const CoverProblem& problem;
  std::vector<Option> with = {};
  std::vector<Option> without = {};
  /// An option's number from 1, which rises with the option. A number that is left out is in no solution.
  std::function<std::size_t(Option)> number_of = [](Option option) { return std::size_t{option} + 1; };
  std::size_t last_number = problem.option_count();
  std::function<std::string(Option)> cost_of = {};  ///< As a decimal number, if there are costs.
  std::string comment = {};
};

/// Takes a whole line at a time, since all of them may not fit in memory.
using LineSink = std::function<void(std::string_view)>;

/// Knuth's format, within the limits of his programs: names of eight characters, and colours of one.
void write_knuth(const Statement& statement, const LineSink& write);
/// DIMACS, with a model for each solution. Throws std::invalid_argument if the formula would be too large.
void write_dimacs(const Statement& statement, const LineSink& write);
/// CPLEX's LP format, which asks for the cheapest solution.
void write_lp(const Statement& statement, const LineSink& write);

inline void write_problem(const Statement& statement, ProblemFormat format, const LineSink& write) {
  constexpr std::array kWriters = {write_knuth, write_dimacs, write_lp};
  kWriters.at(static_cast<std::size_t>(format))(statement, write);
}

}  // namespace quadrille::io
