// Checks a solution against the definition. It shares no code with the engines.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "cover/matrix.hpp"

namespace quadrille::cover {

/// What is wrong with these options as a solution, or nothing. Items and options are named by their numbers.
std::optional<std::string> fault_in(const Matrix& matrix, std::span<const Label> solution);

}  // namespace quadrille::cover
