#include "playground/choices.hpp"

#include <map>
#include <set>

#include "io/cells.hpp"
#include "io/rows.hpp"
#include "io/variants/drawings.hpp"

namespace quadrille::playground {
namespace {

Shape boxes_in(const std::string& text) {
  const std::string lower_case = io::folded(text);
  const io::Fields sides = io::split_at("x", lower_case);
  const auto side = [&](std::size_t i) {
    return sides.size() == 2 ? io::whole_number(sides[i]).value_or(0) : 0;
  };
  if (std::min(side(0), side(1)) == 0 || std::max(side(0), side(1)) > Shape::kMaxSize)
    throw std::invalid_argument("--box takes rows and columns, as in 2x3");
  return Shape::sudoku(static_cast<int>(side(0)), static_cast<int>(side(1)));
}

bool is_alphabet(const std::string& symbols, int size) {
  std::set<char> distinct;
  for (const char symbol : symbols) {
    if (io::is_digit(symbol) || io::is_letter(symbol)) distinct.insert(io::to_upper(symbol));
  }
  return distinct.size() == symbols.size() && std::ssize(symbols) == size && size >= Shape::kMinSize;
}

}  // namespace

ReadOptions puzzle_options_in(const report::Json& chosen) {
  using enum InputFormat;
  const std::map<std::string, InputFormat> formats = {
      {"", automatic}, {"line", line}, {"rows", rows}, {"json", json}};
  ReadOptions options{.format = formats.at(chosen.value("input-format", "")),
                      .column = chosen.value("column", ""),
                      .symbols = chosen.value("symbols", ""),
                      .latin = chosen.value("rules", "") == "latin",
                      .regions_column = chosen.value("regions-column", "")};
  if (chosen.contains("box")) options.shape = boxes_in(chosen.at("box"));
  if (chosen.contains("regions")) {
    if (options.latin || !options.regions_column.empty())
      throw std::invalid_argument("--regions goes with neither a Latin square nor --regions-column");
    const io::Cells cells = io::cells_of(chosen.value("regions", ""));
    const std::vector<int> labels(cells.begin(), cells.end());
    options.shape = options.shape ? options.shape->with_regions(labels) : Shape::jigsaw(labels);
  }
  if (!options.symbols.empty() && !is_alphabet(options.symbols, options.size().value_or(0)))
    throw std::invalid_argument("--symbols takes a different letter or digit for each row of the grid");
  return chosen.contains("grids") ? io::with_grids(options, chosen.value("grids", "")) : options;
}

CoverReadOptions cover_options_in(const report::Json& chosen) {
  using enum CoverFormat;
  const std::map<std::string, CoverFormat> formats = {{"", automatic},  {"knuth", knuth}, {"matrix", matrix},
                                                      {"lists", lists}, {"orlib", orlib}, {"ec", ec}};
  return {formats.at(chosen.value("input-format", "")), chosen.value("name-column", ""),
          chosen.value("items-column", ""), chosen.value("cost-column", ""),
          io::Heading(',', chosen.value("skip-columns", "")).names};
}

}  // namespace quadrille::playground
