// The options that several commands share: their rows of the table, and what they mean.
#pragma once

#include <initializer_list>

#include "cli/arguments.hpp"
#include "cli/console.hpp"
#include "quadrille/engines.hpp"
#include "quadrille/files.hpp"
#include "report/records.hpp"

namespace quadrille::cli {

Options join(std::initializer_list<Options> groups);
/// The same options, with some of them left out of the help.
Options unlisted(Options options, std::initializer_list<std::string_view> names);

/// --box, --rules, --regions and --symbols.
Options shape_options();
/// Those, with --grids, --regions-column, --input-format and --column.
Options input_options();
ReadOptions read_options_from(const Arguments& arguments);
/// The shape that those and --size give to a grid that is not read.
Shape sized_shape_from(const Arguments& arguments, const ReadOptions& options);

/// --threads and --stats.
Options run_options();
unsigned threads_from(const Arguments& arguments, unsigned otherwise = available_cores());

/// --max-nodes and --timeout.
Options budget_options();
Budget budget_from(const Arguments& arguments, const Console& console);

/// --engine, offering the engines that have `ability`, or all.
OptionSpec engine_option(bool EngineInfo::* ability = nullptr);
/// --seed, or else a random one, which is said so that the run can be repeated.
std::uint64_t seed_from(const Arguments& arguments, Console& console);
std::uint64_t limit_from(const Arguments& arguments);
/// Both have the engine, the threads, the budget and the console's progress line.
SolverSettings solver_settings_from(const Arguments& arguments, Console& console);
CoverSettings cover_settings_from(const Arguments& arguments, Console& console);
void warn_if_clp_is_missing(Console& console);

OptionSpec format_option(std::vector<std::string> choices,
                         std::string help = "Default line; grid for one puzzle on a terminal");
/// --format, --keep and --only.
Options table_options(OptionSpec format = format_option({"line", "csv", "json"}, "Default line"));
/// From the option `name` or --keep, or else the default.
report::Format format_from(const Arguments& arguments, bool is_one_puzzle,
                           const std::string& name = "format");

/// --estimate, --seed, --probes and --shard.
Options counting_options();
/// Both refuse the combinations that make no sense.
std::optional<Sampling> sampling_from(const Arguments& arguments);
std::optional<Shard> shard_from(const Arguments& arguments);

/// The names in a list with commas, each once.
std::vector<std::string> split_list(const std::string& list);

}  // namespace quadrille::cli
