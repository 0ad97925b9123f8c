#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command.hpp"
#include "cli/common_options.hpp"
#include "quadrille/engines.hpp"
#include "report/text_table.hpp"

namespace quadrille::cli {
namespace {

Status list_engines(const Arguments& arguments, Console& console) {
  if (!arguments.operands().empty()) throw UsageError("engines takes no input");
  report::TextTable table{{{"engine", "shapes", "jobs", "strategy"}}, 4};
  for (const EngineInfo& engine : all_engines()) {
    const std::string jobs = engine.counts ? fmt::format("{}count{}", engine.solves ? "solve " : "",
                                                         engine.traceable ? " trace" : "")
                                           : "first";
    table.rows.push_back({std::string(engine.name), engine.any_shape ? "any" : "9x9",
                          engine.available ? jobs : "absent", std::string(engine.strategy)});
  }
  console.write(fmt::format("{}\ninstruction sets: {}\nin use: {}\n", to_aligned_text(table),
                            fmt::join(instruction_sets(), " "), instruction_set_in_use()));
  warn_if_clp_is_missing(console);
  return Status::done;
}

}  // namespace

Command engines_command() {
  return {"engines",
          "",
          "List the engines, what each can do, and the vector instructions in use",
          "QUADRILLE_SIMD=NAME forces one of the instruction sets listed.",
          {},
          {"QUADRILLE_SIMD=portable quadrille engines"},
          list_engines};
}

}  // namespace quadrille::cli
