#include "report/comparison_data.hpp"

#include <fmt/format.h>

#include <cmath>

#include "report/json.hpp"
#include "report/text_table.hpp"
#include "run/compare/statistics.hpp"

namespace quadrille::report {
namespace {

Json build_of(const Comparison& comparison) {
  return {{"format_version", kComparisonVersion},
          {"version", QUADRILLE_VERSION},
          {"processor", comparison.processor},
          {"instruction_set", comparison.instruction_set}};
}

Json nodes_in(const Budget& budget) {
  return budget.max_nodes == kUnlimited ? Json() : Json(budget.max_nodes);
}
Json seconds_in(const Budget& budget) {
  return std::isfinite(budget.seconds) ? Json(budget.seconds) : Json();
}

Json options_of(const CompareOptions& options) {
  return {{"first", options.first},
          {"sample", options.sample},
          {"seed", options.seed},
          {"shuffle", options.shuffle},
          {"repeat", options.repeat},
          {"threads", options.threads},
          {"max_nodes", nodes_in(options.budget)},
          {"timeout", seconds_in(options.budget)}};
}

void add_distribution(Json& fields, const std::string& name, const std::optional<Distribution>& known) {
  const Distribution cost = known.value_or(Distribution());
  const auto add = [&](const char* suffix, const Json& value) {
    fields[name + suffix] = known ? value : Json();
  };
  add("_median", cost.median.value);
  add("_median_is_bound", cost.median.is_bound);
  add("_p99", cost.p99.value);
  add("_p99_is_bound", cost.p99.is_bound);
  add("_worst", cost.worst.value);
  add("_worst_line", cost.worst_line);
  add("_worst_puzzle", cost.worst_puzzle);
}

Json fields_of(const Measurement& m) {
  constexpr std::array kPruningKinds = {"exact", "at-least", "at-most"};
  const bool timed = !m.microseconds.empty();
  Json fields = {
      {"corpus", m.corpus},
      {"engine", m.engine},
      {"puzzles", m.puzzles},
      {"gave_up", m.gave_up},
      {"nodes", m.nodes ? Json(m.nodes->total.value) : Json()},
      {"guesses", m.guesses ? Json(m.guesses->total.value) : Json()},
      {"us_per_puzzle", or_null(m.median_microseconds())},
      {"us_min", timed ? Json(m.microseconds.front()) : Json()},
      {"us_max", timed ? Json(m.microseconds.back()) : Json()},
      {"whole_process", m.external},
      {"failure", m.failure.empty() ? Json() : Json(m.failure)},
      {"corpus_puzzles", m.available},
      {"pruning", m.pruning ? Json(m.pruning->ratio) : Json()},
      {"pruning_kind", m.pruning ? Json(kPruningKinds[static_cast<std::size_t>(m.pruning->kind)]) : Json()},
      {"share_without_guessing", or_null(m.share_without_guessing)}};
  add_distribution(fields, "nodes", m.nodes);
  add_distribution(fields, "guesses", m.guesses);
  return fields;
}

/// In CSV these come last, so that scripts that count columns keep working.
Json further_fields_of(const Measurement& m, const std::optional<Change>& change) {
  const bool has_wrong_puzzle = m.score && !m.score->wrong_puzzle.empty();
  return {{"share_without_guessing_is_bound", m.guesses ? Json(m.share_is_bound) : Json()},
          {"noisy", run::spread_of(fair_times(m)) > kNoisySpread},
          {"solutions", m.solutions ? Json(m.solutions->to_string()) : Json()},
          {"correct", m.score ? Json(m.score->correct) : Json()},
          {"unchecked", m.score ? Json(m.score->unchecked) : Json()},
          {"wrong_puzzle", has_wrong_puzzle ? Json(m.score->wrong_puzzle) : Json()},
          {"startup_us", or_null(run::median_of(m.startup_microseconds))},
          {"us_per_puzzle_net", or_null(run::median_of(m.net_microseconds))},
          {"baseline_us_per_puzzle", change ? Json(change->earlier_microseconds) : Json()},
          {"slower", change ? Json(change->slower) : Json()}};
}

Json further_options_of(const CompareOptions& options) {
  return {{"min_time", options.least_seconds},
          {"problem_max_nodes", nodes_in(options.problem_budget)},
          {"problem_timeout", seconds_in(options.problem_budget)}};
}

Json last_fields_of(const Measurement& m) {
  return {{"counts_only", m.score ? Json(m.score->counts_only) : Json()},
          {"outcome", m.outcome ? Json(name_of(*m.outcome)) : Json()},
          {"runs", m.microseconds.size()}};
}

Json fields_of(const Standing& s) {
  return {{"engine", s.engine},   {"solved", s.solved},      {"wrong", s.wrong},
          {"best_on", s.best_on}, {"par2", or_null(s.par2)}, {"problems", s.problems},
          {"gave_up", s.gave_up}, {"failed", s.failed},      {"unchecked", s.unchecked},
          {"refused", s.refused}};
}

}  // namespace

std::string comparison_as_json(const ComparisonReport& report) {
  const Comparison& comparison = report.comparison;
  Json options = options_of(comparison.options);
  options.update(further_options_of(comparison.options));
  options["engines"] = comparison.options.engines;
  options["external"] = Json::object();
  for (const auto& [name, command] : comparison.options.externals) options["external"][name] = command;
  options["library"] = Json::object();
  for (const auto& [name, path, symbol] : comparison.options.libraries)
    options["library"][name] = fmt::format("{}:{}", path, symbol);

  Json json = build_of(comparison);
  json["options"] = options;
  json["results"] = Json::array();
  for (const Measurement& m : comparison.results) {
    Json& fields = json["results"].emplace_back(fields_of(m));
    fields.update(further_fields_of(m, report.change_of(m)));
    fields.update(last_fields_of(m));
  }
  for (const Standing& standing : comparison.summary) json["summary"].push_back(fields_of(standing));
  return dump(json, 2) + '\n';
}

std::string comparison_as_csv(const ComparisonReport& report) {
  const Comparison& comparison = report.comparison;
  const auto all_fields = [&](const Measurement& m, const std::optional<Change>& change) {
    Json fields = fields_of(m);
    fields.update(build_of(comparison));
    fields.update(options_of(comparison.options));
    fields.update(further_fields_of(m, change));
    fields.update(further_options_of(comparison.options));
    fields.update(last_fields_of(m));
    return fields;
  };
  TextTable table{{{}}};
  const Json header = all_fields({}, {});
  for (const auto& field : header.items()) table.rows[0].push_back(field.key());
  for (const Measurement& m : comparison.results) {
    TextTable::Row& row = table.rows.emplace_back();
    for (const Json& value : all_fields(m, report.change_of(m))) {
      const std::string plain = value.is_string() ? value.get<std::string>() : dump(value);
      row.push_back(value.is_null() ? "" : plain);
    }
  }
  return to_csv(table);
}

}  // namespace quadrille::report
