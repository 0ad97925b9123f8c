// Checks a solution against the definition. It shares no code with the engines.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "cover/searcher.hpp"

namespace quadrille::cover {

/// What is wrong with these options as a solution, or nothing. Options are named by their numbers, and by
/// default items too.
std::optional<std::string> fault_in(const Matrix& matrix, std::span<const Label> solution,
                                    const std::function<std::string(Item)>& name_of = {});

/// Throws std::logic_error if they are no solution.
void require_solution(const Matrix& matrix, std::span<const Label> solution);

/// The same engine, which requires that of each solution before it shows it. In a long listing it checks only
/// the first, since a check costs more than finding the next.
std::unique_ptr<Searcher> verified(std::unique_ptr<Searcher> engine);

}  // namespace quadrille::cover
