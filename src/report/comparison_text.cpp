#include "report/comparison_text.hpp"

#include <algorithm>
#include <array>

#include "report/comparison_summary.hpp"
#include "report/comparison_words.hpp"
#include "report/figures.hpp"
#include "run/compare/statistics.hpp"

namespace quadrille::report {
namespace {

using Row = TextTable::Row;

std::string at_least_if(bool is_bound, const std::string& figure) {
  return is_bound ? ">=" + figure : figure;
}

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

std::string mean_of(const std::optional<Distribution>& cost, const Measurement& m) {
  if (!cost) return "-";
  const double mean = static_cast<double>(cost->total.value) / static_cast<double>(m.puzzles);
  return at_least_if(cost->total.is_bound, m.outcome ? grouped(cost->total.value) : rounded(mean));
}

std::string pruning_of(const Measurement& m) {
  if (!m.pruning) return "-";
  constexpr std::array kSigns = {"", ">=", "<="};
  return kSigns[static_cast<std::size_t>(m.pruning->kind)] +
         (m.pruning->ratio == 1 ? "1" : rounded(m.pruning->ratio)) + 'x';
}

Row time_cells(std::string name, std::span<const double> times, const Measurement& m) {
  const std::optional<double> median = run::median_of(times);
  if (has_failed(m) || !median) return {std::move(name), "FAILED"};
  return {std::move(name), at_least_if(m.gave_up != 0, rounded(*median)),
          times.size() > 1 ? percent(run::spread_of(times)) : "-"};
}

Row summary_row(const Measurement& m, const std::optional<Change>& change) {
  Row row = time_cells(m.external ? m.engine + " (whole process)" : m.engine, m.microseconds, m);
  if (!m.failure.empty()) return row;
  row.insert(row.end(), {mean_of(m.nodes, m), mean_of(m.guesses, m), pruning_of(m)});
  if (m.solutions) {
    row.push_back(at_least_if(m.gave_up != 0, grouped(m.solutions->to_string())));
  } else {
    row.push_back(m.share_without_guessing ? at_least_if(m.share_is_bound, percent(*m.share_without_guessing))
                                           : "-");
    row.push_back(m.external ? "-" : grouped(m.gave_up));
  }
  if (change) {
    const char* const own_sign = m.gave_up != 0 ? ">=" : "";
    const char* const sign = change->is_bound ? "<=" : own_sign;
    row.push_back(at_least_if(change->is_bound, rounded(change->earlier_microseconds)));
    // Where both runs gave up, the change is only in how fast they got that far.
    row.push_back(fmt::format("{}{:+.0f}%", change->is_bound && m.gave_up != 0 ? "~" : sign,
                              100 * (change->ratio - 1)));
  }
  return row;
}

TextTable summary_of(std::span<const Measurement> results, const ComparisonReport& report) {
  Row header = {"engine", "us/puzzle", "spread", "nodes", "guesses", "pruning", "no guess", "gave up"};
  if (results.front().outcome)
    header = {"engine", "us", "spread", "nodes", "guesses", "pruning", "solutions"};
  if (!report.changes.empty()) header.insert(header.end(), {"baseline", "change"});
  TextTable table{{header}};
  for (const Measurement& m : results) {
    table.rows.push_back(summary_row(m, report.change_of(m)));
    if (!m.net_microseconds.empty())
      table.rows.push_back(time_cells(m.engine + " (net)", m.net_microseconds, m));
  }
  for (Row& row : table.rows) row.resize(header.size(), "-");
  return table;
}

TextTable detail_of(std::span<const Measurement> results) {
  TextTable table{{{"engine", "cost", "total", "median", "99th pct", "worst", "at line"}}, 2};
  for (const auto& [what, member] :
       {std::pair("nodes", &Measurement::nodes), {"guesses", &Measurement::guesses}}) {
    for (const Measurement& m : results) {
      const std::optional<Distribution>& cost = m.*member;
      if (!cost || !m.failure.empty() || m.outcome) continue;
      Row& row = table.rows.emplace_back(Row{m.engine, what});
      for (const Distribution::Figure figure : {cost->total, cost->median, cost->p99, cost->worst})
        row.push_back(at_least_if(figure.is_bound, grouped(figure.value)));
      row.push_back(std::to_string(cost->worst_line) + (cost->worst.is_bound ? "?" : ""));
    }
  }
  return table;
}

std::string title_of(const Measurement& m, const CompareOptions& options) {
  if (m.outcome) return m.corpus + ": an exact-cover problem";
  if (m.puzzles == m.available)
    return fmt::format("{}: {} {}", m.corpus, grouped(m.puzzles), m.puzzles == 1 ? "puzzle" : "puzzles");
  return fmt::format("{}: a sample of {} from {} puzzles, seed {}", m.corpus, grouped(m.puzzles),
                     grouped(m.available), options.seed);
}

}  // namespace

std::vector<Section> sections_of(const ComparisonReport& report) {
  const Comparison& comparison = report.comparison;
  std::vector<Section> sections;
  for (auto first = comparison.results.begin(); first != comparison.results.end();) {
    // An engine comes round again where the same file was given twice.
    const auto end = std::find_if(first + 1, comparison.results.end(), [&](const Measurement& m) {
      return m.corpus != first->corpus || m.engine == first->engine;
    });
    const std::span<const Measurement> results(first, end);
    sections.push_back({title_of(*first, comparison.options), summary_of(results, report), detail_of(results),
                        failures_of(results, report),
                        notes_on(results, comparison.options, !comparison.summary.empty()), results});
    first = end;
  }
  return sections;
}

std::string comparison_as_text(const ComparisonReport& report) {
  std::string text;
  for (const Section& section : sections_of(report)) {
    text += printable(section.title) + "\n\n" + to_aligned_text(section.summary);
    if (!section.failures.empty() || !section.notes.empty()) text += '\n';
    for (const std::string& failure : section.failures) text += printable(failure) + '\n';
    for (const std::string& note : section.notes) text += printable(note) + '\n';
    if (section.detail.rows.size() > 1) text += '\n' + to_aligned_text(section.detail);
    text += '\n';
  }
  for (const std::string& line : method_of(report.comparison)) text += line + '\n';
  if (const std::vector<Standing>& summary = report.comparison.summary; !summary.empty())
    text += "\nSummary: " + printable(finding_of_standings(summary)) + "\n\n" +
            to_aligned_text(table_of_standings(summary));
  return text;
}

std::string comparison_as_markdown(const ComparisonReport& report) {
  std::string text;
  for (const Section& section : sections_of(report)) {
    text += "### " + escape_markdown(section.title) + "\n\n" + to_markdown(section.summary) + '\n';
    for (const std::string& failure : section.failures) text += "**" + escape_markdown(failure) + "**\n\n";
    for (const std::string& note : section.notes) text += escape_markdown(note) + "\n\n";
    if (section.detail.rows.size() > 1) text += to_markdown(section.detail) + '\n';
  }
  for (const std::string& line : method_of(report.comparison)) text += escape_markdown(line) + '\n';
  if (const std::vector<Standing>& summary = report.comparison.summary; !summary.empty())
    text += "\n### Summary\n\n" + escape_markdown(finding_of_standings(summary)) + "\n\n" +
            to_markdown(table_of_standings(summary));
  return text;
}

}  // namespace quadrille::report
