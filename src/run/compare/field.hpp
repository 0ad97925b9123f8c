// The contestants of one sample.
#pragma once

#include <set>

#include "run/compare/contestant.hpp"

namespace quadrille::run {

struct Field {
  std::vector<std::unique_ptr<Contestant>> contestants;  ///< Warmed up.
  std::vector<Measurement> measurements;                 ///< One for each.
  std::vector<std::string> skipped;                      ///< Why the others cannot take part.
  std::vector<std::string> entrants;                     ///< The names of both.
  std::set<std::string> traceable;                       ///< Those that can be observed.
};

/// `libraries` are those of the referee's options, loaded.
Field line_up(Referee& referee, std::span<const LoadedSolver> libraries);

}  // namespace quadrille::run
