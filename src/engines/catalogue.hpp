// Makes any engine by its name, for Sudoku or for exact cover. quadrille/engines.hpp lists them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cover/searcher.hpp"
#include "engines/engine.hpp"
#include "quadrille/engines.hpp"
#include "support/instruction_set.hpp"

namespace quadrille::engines {

/// A strategy is an engine's name, with any modifiers, as in `dlx+first`. `given` has those that cannot be
/// spelled: the seed, and a rule of one's own. Both throw Unsupported if there is no such strategy. They
/// spread over Job::cores where they can.
std::unique_ptr<Engine> make_engine(std::string_view strategy, InstructionSet set = chosen_instruction_set(),
                                    const cover::Modifiers& given = {});
std::unique_ptr<cover::Searcher> make_cover_solver(std::string_view strategy,
                                                   InstructionSet set = chosen_instruction_set(),
                                                   const cover::Modifiers& given = {});

/// Why the engine cannot do this job, naming one that can; nothing if it can.
std::optional<std::string> objection(const EngineInfo& engine, const Batch& batch, const Request& request);

}  // namespace quadrille::engines
