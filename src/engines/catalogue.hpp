// Makes any engine by its name, for Sudoku or for exact cover. quadrille/engines.hpp lists them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cover/solver.hpp"
#include "engines/engine.hpp"
#include "quadrille/engines.hpp"
#include "support/instruction_set.hpp"

namespace quadrille::engines {

/// Both throw Unsupported if there is no such engine. They spread over Job::cores where they can.
std::unique_ptr<Engine> make_engine(std::string_view name, InstructionSet set = chosen_instruction_set());
std::unique_ptr<cover::Solver> make_cover_solver(std::string_view name,
                                                 InstructionSet set = chosen_instruction_set());

/// Why the engine cannot do this job, naming one that can; nothing if it can.
std::optional<std::string> objection(const EngineInfo& engine, const Batch& batch, const Request& request);

}  // namespace quadrille::engines
