#include "report/comparison_data.hpp"

#include <cmath>

#include "report/comparison_text.hpp"
#include "report/json.hpp"
#include "report/pages.hpp"
#include "support/meter.hpp"

namespace quadrille::report {
namespace {

Json build_of(const Comparison& comparison) {
  return {{"format_version", kComparisonVersion},
          {"version", QUADRILLE_VERSION},
          {"processor", comparison.processor},
          {"instruction_set", comparison.instruction_set}};
}

Json options_of(const CompareOptions& options) {
  const Budget& budget = options.budget;
  return {{"first", options.first},
          {"sample", options.sample},
          {"seed", options.seed},
          {"shuffle", options.shuffle},
          {"repeat", options.repeat},
          {"threads", options.threads},
          {"max_nodes", budget.max_nodes == kUnlimited ? Json() : Json(budget.max_nodes)},
          {"timeout", std::isfinite(budget.seconds) ? Json(budget.seconds) : Json()}};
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

Json plot_data_of(const Measurement& m) {
  constexpr std::size_t kMostPoints = 2000;
  Json nodes = Json::array();
  Json cut = Json::array();
  const std::size_t step = (m.tallies.size() + kMostPoints - 1) / kMostPoints;
  for (std::size_t i = 0; m.nodes && i < m.tallies.size(); i += step) {
    nodes.push_back(m.tallies[i].nodes.value_or(0));
    cut.push_back(gave_up(m.tallies[i].ending));
  }
  return {
      {"name", m.engine},           {"times", m.microseconds}, {"median", or_null(m.median_microseconds())},
      {"gaveUp", m.gave_up},        {"nodes", nodes},          {"cut", cut},
      {"byDepth", m.nodes_by_depth}};
}

}  // namespace

std::string comparison_as_json(const Comparison& comparison) {
  Json json = build_of(comparison);
  json["options"] = options_of(comparison.options);
  json["options"]["engines"] = comparison.options.engines;
  json["options"]["external"] = Json::object();
  for (const auto& [name, command] : comparison.options.externals)
    json["options"]["external"][name] = command;
  json["results"] = Json::array();
  for (const Measurement& m : comparison.results) json["results"].push_back(fields_of(m));
  return dump(json, 2) + '\n';
}

std::string comparison_as_csv(const Comparison& comparison) {
  const auto all_fields = [&](const Measurement& m) {
    Json fields = fields_of(m);
    fields.update(build_of(comparison));
    fields.update(options_of(comparison.options));
    return fields;
  };
  TextTable table{{{}}};
  const Json header = all_fields({});
  for (const auto& field : header.items()) table.rows[0].push_back(field.key());
  for (const Measurement& m : comparison.results) {
    TextTable::Row& row = table.rows.emplace_back();
    for (const Json& value : all_fields(m)) {
      const std::string plain = value.is_string() ? value.get<std::string>() : dump(value);
      row.push_back(value.is_null() ? "" : plain);
    }
  }
  return to_csv(table);
}

std::string comparison_as_page(const Comparison& comparison) {
  Json sections = Json::array();
  for (const Section& section : sections_of(comparison)) {
    Json engines = Json::array();
    for (const Measurement& m : section.results) {
      if (m.failure.empty()) engines.push_back(plot_data_of(m));
    }
    sections.push_back({{"title", section.title},
                        {"summary", Json(section.summary.rows)},
                        {"detail", Json(section.detail.rows)},
                        {"failures", section.failures},
                        {"engines", engines}});
  }
  return fill_page(Page::compare, dump({{"method", method_of(comparison)}, {"sections", sections}}));
}

}  // namespace quadrille::report
