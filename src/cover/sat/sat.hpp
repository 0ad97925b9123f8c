// The engine `sat`: hands the matrix to CaDiCaL, whose learned clauses get through problems that drown a
// plain search. Each solution is then forbidden, so that the next call finds another or proves that there is
// none.
#pragma once

#include "cover/cnf.hpp"
#include "cover/contender.hpp"

namespace quadrille::cover {

/// False if this build has no CaDiCaL.
bool has_sat();

/// The matrix must outlive it. Its nodes are conflicts and solutions. Throws Unsupported.
std::unique_ptr<Contender> make_sat(const Matrix& matrix);

}  // namespace quadrille::cover
