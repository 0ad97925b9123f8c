#include "cli/common_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <random>
#include <ranges>
#include <set>
#include <sstream>

#include "io/cells.hpp"
#include "io/variants/drawings.hpp"
#include "quadrille/prices.hpp"

namespace quadrille::cli {
namespace {

using RuleName = std::pair<std::string_view, Rule>;
constexpr std::array kRuleNames = {
    RuleName("diagonal", Rule::diagonal), RuleName("windoku", Rule::windoku),
    RuleName("disjoint", Rule::disjoint), RuleName("antiknight", Rule::antiknight),
    RuleName("antiking", Rule::antiking), RuleName("nonconsecutive", Rule::nonconsecutive)};

// In the order of their enumerations.
constexpr std::array kInputFormatNames = {"auto", "line", "rows", "json", "xml"};
constexpr std::array kFormatNames = {"line", "grid", "csv", "json", "board"};

/// Two numbers with one of `separators` between them.
std::optional<std::pair<std::uint32_t, std::uint32_t>> parse_pair(std::string_view text,
                                                                  std::string_view separators) {
  constexpr std::uint64_t kLargest = 1'000'000;
  const std::size_t middle = text.find_first_of(separators);
  if (middle == std::string_view::npos) return std::nullopt;
  const std::uint64_t first = parse_integer(text.substr(0, middle)).value_or(0);
  const std::uint64_t second = parse_integer(text.substr(middle + 1)).value_or(0);
  if (std::min(first, second) == 0 || std::max(first, second) > kLargest) return std::nullopt;
  return std::pair<std::uint32_t, std::uint32_t>(first, second);
}

Shape boxes_from(const std::string& text) {
  const auto sides = parse_pair(text, "xX");
  if (!sides) throw UsageError("--box takes rows and columns, as in 2x3, not " + io::quote(text));
  return Shape::sudoku(static_cast<int>(sides->first), static_cast<int>(sides->second));
}

Shape regions_from(const std::string& map, const std::optional<Shape>& boxes) {
  try {
    const std::vector<int> labels = read_regions(map);
    return boxes ? boxes->with_regions(labels) : Shape::jigsaw(labels);
  } catch (const std::invalid_argument& fault) {
    throw UsageError(fmt::format("--regions takes a file, or a label for each cell: {}", fault.what()));
  }
}

void add_rules(const std::string& list, ReadOptions& options) {
  const std::vector<std::string> names = split_list(list);
  if (std::ranges::count(names, "sudoku") != 0 && std::ranges::count(names, "latin") != 0)
    throw UsageError("--rules sudoku has boxes and latin has none, so name one of them");
  for (const std::string& name : names) {
    const auto rule = std::ranges::find(kRuleNames, name, &RuleName::first);
    if (rule != kRuleNames.end()) {
      options.rules.push_back(rule->second);
    } else if (name == "latin") {
      options.latin = true;
    } else if (name != "sudoku") {
      throw UsageError(fmt::format("--rules cannot be {}; choose from sudoku, latin, {}", io::quote(name),
                                   fmt::join(std::views::keys(kRuleNames), ", ")));
    }
  }
}

void check_symbols(const std::string& symbols) {
  std::set<char> distinct;
  for (const char symbol : symbols) {
    if (io::is_digit(symbol) || io::is_letter(symbol)) distinct.insert(io::to_upper(symbol));
  }
  if (distinct.size() != symbols.size() || symbols.size() < Shape::kMinSize) {
    throw UsageError("--symbols takes 4 to 36 different letters and digits, as in 0123456789ABCDEF");
  }
}

}  // namespace

Options join(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

Options unlisted(Options options, std::initializer_list<std::string_view> names) {
  for (OptionSpec& option : options) option.is_listed = std::ranges::count(names, option.name) == 0;
  return options;
}

Options shape_options() {
  return {
      {"box", "RxC", "Rows and columns of a box. Default: from the size, wider than tall"},
      {"rules", "A,B",
       fmt::format("Default sudoku. latin drops the boxes; {} add to the rules",
                   fmt::join(std::views::keys(kRuleNames), ", "))},
      {"regions", "MAP", "Jigsaw: a region label for each cell, typed or in a file. With --box, both hold"},
      {"symbols", "S", "The alphabet, such as 0123456789ABCDEF"}};
}

Options input_options() {
  return join(
      {shape_options(),
       {{"grids", "LAYOUT", "Grids that overlap: samurai, or their top left corners, as in r1c1,r7c7"},
        {"regions-column", "NAME", "Jigsaws: the column or key that holds each record's own map of regions"},
        {"input-format",
         "F",
         "Default: from the content",
         {kInputFormatNames.begin(), kInputFormatNames.end()}},
        {"column", "NAME", "The column or key that holds the puzzles, by name or by number from 1"}}});
}

ReadOptions read_options_from(const Arguments& arguments) {
  ReadOptions options;
  options.format = arguments.choice<InputFormat>("input-format", kInputFormatNames).value_or(options.format);
  add_rules(arguments.text("rules"), options);
  options.column = arguments.text("column");
  options.symbols = arguments.text("symbols");
  options.regions_column = arguments.text("regions-column");
  arguments.exclude("regions", {"regions-column"});
  if ((arguments.has("regions") || arguments.has("regions-column")) && options.latin)
    throw UsageError("--rules latin has no regions");
  if (arguments.has("box")) options.shape = boxes_from(arguments.text("box"));
  if (arguments.has("regions")) options.shape = regions_from(arguments.text("regions"), options.shape);
  if (arguments.has("symbols")) {
    check_symbols(options.symbols);
    if (options.size() != std::ssize(options.symbols))
      throw UsageError("--symbols needs as many symbols as the grid has rows");
  }
  arguments.exclude("grids", {"regions-column", "column"});
  if (arguments.has("grids")) options = io::with_grids(options, arguments.text("grids"));
  return options;
}

Shape sized_shape_from(const Arguments& arguments, const ReadOptions& options) {
  const auto size = static_cast<int>(
      arguments.integer("size", Shape::kMinSize, Shape::kMaxSize).value_or(options.size().value_or(9)));
  if (size != options.size().value_or(size))
    throw UsageError("--size disagrees with --box, --regions or --symbols");
  return options.shape_of(size);
}

Options run_options() {
  return {{"threads", "N", "Default: the processors that this process may use"},
          {"progress", "", "Write a line of progress now and then, though standard error is no terminal"},
          {"stats", "", "Write a summary to standard error"}};
}

unsigned threads_from(const Arguments& arguments, unsigned otherwise) {
  constexpr unsigned kMaxThreads = 1024;
  return arguments.integer("threads", 1, kMaxThreads).value_or(otherwise);
}

Options budget_options() {
  return {{"max-nodes", "N",
           "Give up on a puzzle or problem after N nodes (guesses or conflicts, where an engine counts no "
           "nodes)"},
          {"timeout", "SECONDS", "Give up on a puzzle or problem after this long"},
          {"memory", "SIZE",
           "For all threads and tables, as in 500M or 4G. Default: half of what the process may use"}};
}

Budget budget_from(const Arguments& arguments, const Console& console) {
  Budget budget;
  budget.max_nodes = arguments.integer("max-nodes", 0).value_or(budget.max_nodes);
  budget.seconds = arguments.seconds("timeout").value_or(budget.seconds);
  budget.memory = arguments.bytes("memory").value_or(budget.memory);
  budget.interrupt = &console.stop_flag();
  return budget;
}

OptionSpec engine_option(bool EngineInfo::* ability) {
  OptionSpec option{
      "engine", "NAME",
      "Default auto: the fastest that can do the job. dlx, bitset and memo take +first, "
      "+frontier, +words, +random, +weighted, +failures, +sharp, +nonsharp, +look, +restarts and +belief"};
  option.takes_modifiers = true;
  for (const EngineInfo& engine : all_engines()) {
    if (ability == nullptr || engine.*ability) option.choices.emplace_back(engine.name);
  }
  return option;
}

std::uint64_t seed_from(const Arguments& arguments, Console& console) {
  const std::uint64_t seed = arguments.integer("seed", 0).value_or(std::random_device()());
  if (!arguments.has("seed")) console.say(fmt::format("quadrille: using --seed {}", seed));
  return seed;
}

std::uint64_t limit_from(const Arguments& arguments) {
  return arguments.integer("limit", 1).value_or(kUnlimited);
}

SolverSettings solver_settings_from(const Arguments& arguments, Console& console) {
  return {arguments.text("engine", "auto"),         threads_from(arguments),
          budget_from(arguments, console),          &console.progress(),
          arguments.integer("seed", 0).value_or(1), console.activity()};
}

void warn_if_clp_is_missing(Console& console) {
  if (const std::optional<std::string> warning = warning_of_missing_clp())
    console.say("quadrille: " + *warning);
}

CoverSettings cover_settings_from(const Arguments& arguments, Console& console) {
  if (arguments.has("cheapest") || arguments.has("explain")) warn_if_clp_is_missing(console);
  return {arguments.text("engine", "auto"),
          threads_from(arguments),
          limit_from(arguments),
          budget_from(arguments, console),
          &console.progress(),
          arguments.integer("seed", 0).value_or(1),
          nullptr,
          console.activity()};
}

OptionSpec format_option(std::vector<std::string> choices, std::string help) {
  return {"format", "F", std::move(help), std::move(choices)};
}

Options table_options(OptionSpec format) {
  return {std::move(format),
          {"keep", "", "Write each input row as it came, with the result's fields added at its end"},
          {"only", "A,B", "Write only the records with these verdicts or grades"}};
}

report::Format format_from(const Arguments& arguments, bool is_one_puzzle, const std::string& name) {
  if (arguments.has("keep")) return report::Format::kept;
  const bool for_the_eye = is_one_puzzle && isatty(STDOUT_FILENO) != 0;
  return arguments.choice<report::Format>(name, kFormatNames)
      .value_or(for_the_eye ? report::Format::grid : report::Format::line);
}

Options counting_options() {
  return {{"estimate", "", "Estimate the count by random probes, with a 95% interval"},
          {"seed", "S", "The seed of the probes, or of a strategy that uses chance. Default 1"},
          {"probes", "N", "Default: as many as bring the error to 1%, or take some seconds"},
          {"shard", "K/N", "Count part K of N, and write a record for merge"},
          {"checkpoint", "FILE", "Keep the count's progress in FILE, and go on from there"}};
}

std::optional<Sampling> sampling_from(const Arguments& arguments) {
  arguments.require("probes", "estimate");
  arguments.exclude("estimate", {"limit", "shard", "candidates"});
  arguments.exclude("checkpoint", {"limit", "estimate", "candidates"});
  if (!arguments.has("estimate")) return std::nullopt;
  return Sampling{arguments.integer("seed", 0).value_or(1), arguments.integer("probes", 1).value_or(0)};
}

std::optional<Shard> shard_from(const Arguments& arguments) {
  if (!arguments.has("shard")) return std::nullopt;
  arguments.exclude("shard", {"limit", "candidates", "keep", "only"});
  if (arguments.text("format", "json") != "json")
    throw UsageError("--shard writes JSON, and no other format");
  const auto part = parse_pair(arguments.text("shard"), "/");
  if (!part || part->first > part->second) {
    throw UsageError("--shard takes K/N, with K from 1 to N and N up to 1000000, not " +
                     io::quote(arguments.text("shard")));
  }
  return Shard{part->first - 1, part->second};
}

std::vector<std::string> split_list(const std::string& list) {
  std::vector<std::string> names;
  std::istringstream stream(list);
  for (std::string word; std::getline(stream, word, ',');) {
    const std::string name(io::trim(word));
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
  }
  return names;
}

}  // namespace quadrille::cli
