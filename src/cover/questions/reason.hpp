// Why a problem has no solution.
#pragma once

#include "cover/matrix.hpp"
#include "quadrille/prices.hpp"
#include "support/instruction_set.hpp"
#include "support/job.hpp"

namespace quadrille::cover {

/// As quadrille::explain, with the matrix's numbers for the items.
std::optional<Reason> reason_for_none(const Matrix& matrix, InstructionSet set, Job job);

}  // namespace quadrille::cover
