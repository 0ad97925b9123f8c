#include "report/comparison_summary.hpp"

#include <algorithm>
#include <array>

#include "report/figures.hpp"

namespace quadrille::report {

TextTable table_of_standings(std::span<const Standing> summary) {
  TextTable table{{{"engine", "solved", "wrong", "best on", "PAR-2 (s)"}}};
  for (const Standing& s : summary)
    table.rows.push_back(
        {s.engine, grouped(s.solved), grouped(s.wrong), grouped(s.best_on), s.par2 ? rounded(*s.par2) : "-"});
  for (const auto& [heading, member] : {std::pair("gave up", &Standing::gave_up),
                                        {"failed", &Standing::failed},
                                        {"unchecked", &Standing::unchecked},
                                        {"refused", &Standing::refused}}) {
    if (std::ranges::none_of(summary, member)) continue;
    table.rows[0].emplace_back(heading);
    for (std::size_t row = 0; const Standing& s : summary) table.rows[++row].push_back(grouped(s.*member));
  }
  return table;
}

std::string finding_of_standings(std::span<const Standing> summary) {
  std::vector<Standing> ranking(summary.begin(), summary.end());
  std::ranges::stable_sort(ranking, {},
                           [](const Standing& s) { return std::pair(s.problems - s.solved, s.par2); });
  const Standing& first = ranking[0];
  const auto share = [](const Standing& s) {
    if (s.solved < s.problems) return grouped(s.solved) + " of " + grouped(s.problems);
    return s.problems == 2 ? "both" : "all " + grouped(s.problems);
  };
  const auto some = [](std::size_t count) { return count == 0 ? "none" : grouped(count); };
  std::string finding = first.solved == 0
                            ? fmt::format("None solved any of the {} problems.", grouped(first.problems))
                            : fmt::format("{} solved {} problems", first.engine, share(first));
  if (first.solved != 0 && ranking.size() == 1) finding += '.';
  if (first.solved != 0 && ranking.size() > 1) {
    const Standing& second = ranking[1];
    finding += fmt::format(", and was the quickest on {}. ", some(first.best_on));
    finding += second.solved < first.solved
                   ? fmt::format("Next came {}, with {}.", second.engine, some(second.solved))
                   : second.engine + " solved as many.";
    if (second.solved == first.solved && first.par2 && second.par2)
      finding += fmt::format(" Their PAR-2 is {} and {}.", duration(*first.par2 * 1e6),
                             duration(*second.par2 * 1e6));
  }
  for (const Standing& s : summary) {
    if (s.wrong != 0) finding += fmt::format(" {} was wrong on {}.", s.engine, grouped(s.wrong));
  }
  return finding;
}

}  // namespace quadrille::report
