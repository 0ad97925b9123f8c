#include "report/comparison_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace quadrille::report {
namespace {

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

/// Three significant digits, or more before the point.
std::string rounded(double number) {
  if (number >= 99.95) return grouped(std::llround(number));
  return fmt::format("{:.{}f}", number,
                     number == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(number))));
}

std::string at_least_if(bool is_bound, const std::string& figure) {
  return is_bound ? ">=" + figure : figure;
}

std::string mean_of(const std::optional<Distribution>& cost, std::size_t puzzles) {
  if (!cost) return "-";
  return at_least_if(cost->total.is_bound,
                     rounded(static_cast<double>(cost->total.value) / static_cast<double>(puzzles)));
}

std::string pruning_of(const Measurement& m) {
  if (!m.pruning) return "-";
  constexpr std::array kSigns = {"", ">=", "<="};
  return kSigns[static_cast<std::size_t>(m.pruning->kind)] +
         (m.engine == "naive" ? "1" : rounded(m.pruning->ratio)) + 'x';
}

TextTable::Row summary_row(const Measurement& m) {
  const std::string name = m.external ? m.engine + " (whole process)" : m.engine;
  const std::optional<double> median = m.median_microseconds();
  if (!m.failure.empty() || !median) return {name, "FAILED", "-", "-", "-", "-", "-", "-"};
  const double spread = (m.microseconds.back() - m.microseconds.front()) / *median;
  return {name,
          at_least_if(m.gave_up != 0, rounded(*median)),
          m.microseconds.size() > 1 ? fmt::format("{:.0f}%", 100 * spread) : "-",
          mean_of(m.nodes, m.puzzles),
          mean_of(m.guesses, m.puzzles),
          pruning_of(m),
          m.share_without_guessing ? fmt::format("{:.0f}%", 100 * *m.share_without_guessing) : "-",
          m.external ? "-" : grouped(m.gave_up)};
}

void add_detail_row(TextTable& table, const Measurement& m, const char* what,
                    const std::optional<Distribution>& cost) {
  if (!cost || !m.failure.empty()) return;
  TextTable::Row& row = table.rows.emplace_back(TextTable::Row{m.engine, what});
  for (const Distribution::Figure figure : {cost->total, cost->median, cost->p99, cost->worst}) {
    row.push_back(at_least_if(figure.is_bound, grouped(figure.value)));
  }
  row.push_back(std::to_string(cost->worst_line));
}

Section section_of(std::span<const Measurement> results, const CompareOptions& options) {
  const Measurement& first = results.front();
  Section section;
  section.results = results;
  section.title = first.puzzles == first.available
                      ? fmt::format("{}: {} {}", first.corpus, grouped(first.puzzles),
                                    first.puzzles == 1 ? "puzzle" : "puzzles")
                      : fmt::format("{}: a sample of {} from {} puzzles, seed {}", first.corpus,
                                    grouped(first.puzzles), grouped(first.available), options.seed);
  section.summary.rows = {
      {"engine", "us/puzzle", "spread", "nodes", "guesses", "pruning", "no guess", "gave up"}};
  section.detail = {{{"engine", "cost", "total", "median", "99th pct", "worst", "at line"}}, 2};
  for (const Measurement& m : results) {
    section.summary.rows.push_back(summary_row(m));
    add_detail_row(section.detail, m, "nodes", m.nodes);
    if (!m.failure.empty()) section.failures.push_back(m.engine + " FAILED: " + m.failure);
  }
  for (const Measurement& m : results) add_detail_row(section.detail, m, "guesses", m.guesses);
  return section;
}

}  // namespace

std::vector<Section> sections_of(const Comparison& comparison) {
  std::vector<Section> sections;
  for (auto first = comparison.results.begin(); first != comparison.results.end();) {
    // An engine comes round again where the same file was given twice.
    const auto end = std::find_if(first + 1, comparison.results.end(), [&](const Measurement& m) {
      return m.corpus != first->corpus || m.engine == first->engine;
    });
    sections.push_back(section_of({first, end}, comparison.options));
    first = end;
  }
  return sections;
}

std::vector<std::string> method_of(const Comparison& comparison) {
  const CompareOptions& options = comparison.options;
  std::string budget = options.budget.max_nodes == kUnlimited
                           ? "no node budget"
                           : "a budget of " + grouped(options.budget.max_nodes) + " nodes";
  if (std::isfinite(options.budget.seconds)) budget += fmt::format(" and {:g} s", options.budget.seconds);
  return {
      fmt::format("quadrille {} on {}, {}, {} {}.", QUADRILLE_VERSION, comparison.processor,
                  comparison.instruction_set, options.threads, options.threads == 1 ? "thread" : "threads"),
      fmt::format("{}, with {} a puzzle; puzzles {}.",
                  options.first ? "First solution" : "Proving uniqueness", budget,
                  options.shuffle ? fmt::format("shuffled with seed {}", options.seed) : "as given"),
      fmt::format("Time: the median of {} {}; spread is their range. Nodes and guesses: means a puzzle.",
                  options.repeat, options.repeat == 1 ? "repeat" : "repeats"),
      "Pruning: times fewer nodes than naive. >= and <= mark figures that the budget cut short."};
}

std::string comparison_as_text(const Comparison& comparison) {
  std::string text;
  for (const Section& section : sections_of(comparison)) {
    text += printable(section.title) + "\n\n" + to_aligned_text(section.summary);
    for (const std::string& failure : section.failures) text += printable(failure) + '\n';
    if (section.detail.rows.size() > 1) text += '\n' + to_aligned_text(section.detail);
    text += '\n';
  }
  for (const std::string& line : method_of(comparison)) text += line + '\n';
  return text;
}

std::string comparison_as_markdown(const Comparison& comparison) {
  std::string text;
  for (const Section& section : sections_of(comparison)) {
    text += "### " + escape_markdown(section.title) + "\n\n" + to_markdown(section.summary) + '\n';
    for (const std::string& failure : section.failures) text += "**" + escape_markdown(failure) + "**\n\n";
    if (section.detail.rows.size() > 1) text += to_markdown(section.detail) + '\n';
  }
  for (const std::string& line : method_of(comparison)) text += escape_markdown(line) + '\n';
  return text;
}

}  // namespace quadrille::report
