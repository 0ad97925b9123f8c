#include "report/packing_text.hpp"

#include <fmt/format.h>

#include <sstream>

#include "report/json.hpp"

namespace quadrille::report {

std::string text_of_placement(const Packing& packing, Option option) {
  const auto [piece, cells] = packing.placement_of(option);
  std::string text = packing.piece_names()[piece];
  for (const int cell : cells) text += ' ' + packing.name_of_cell(cell);
  return text + '\n';
}

CoverFile cover_file_of(const Packing& packing) {
  CoverFile file;
  file.problem = packing.problem();
  file.comment = packing.comment();
  for (Option option = 0; option < file.problem.option_count(); ++option) {
    file.option_text += text_of_placement(packing, option);
    file.text_starts.push_back(file.option_text.size());
  }
  return file;
}

void write_packing_as_dlx(const Packing& packing, const std::function<void(std::string_view)>& write) {
  const CoverProblem& problem = packing.problem();
  std::string text;
  std::istringstream comment(packing.comment());
  for (std::string line; std::getline(comment, line);) text += "| " + line + '\n';
  std::string secondary;
  for (const auto& [name, is_primary, lower, upper] : problem.items()) {
    const std::string bounds =
        is_primary && (lower != 1 || upper != 1) ? fmt::format("{}:{}|", lower, upper) : "";
    (is_primary ? text : secondary) += bounds + name + ' ';
  }
  if (!secondary.empty()) text += "| " + secondary;
  for (Option option = 0; option < problem.option_count(); ++option) {
    text.back() = '\n';
    write(text);
    text.clear();
    for (const Use use : problem.uses_of(option)) text += problem.items()[use.item].name + ' ';
  }
  if (!text.empty()) text.back() = '\n';
  write(text);
}

std::string solution_as_members(const Packing& packing, std::span<const Option> solution) {
  Json rows = Json::array();
  std::istringstream picture(packing.picture_of(solution));
  for (std::string row; std::getline(picture, row);) rows.push_back(row);
  Json pieces = Json::array();
  for (const Option option : solution) {
    const auto [piece, cells] = packing.placement_of(option);
    Json names = Json::array();
    for (const int cell : cells) names.push_back(packing.name_of_cell(cell));
    pieces.push_back({{"name", packing.piece_names()[piece]}, {"cells", names}});
  }
  return fmt::format(R"("picture":{},"pieces":{})", dump(rows), dump(pieces));
}

std::string in_colour(std::string_view picture) {
  std::string text;
  for (const char c : picture) {
    if (c == '\n' || c == '.' || c == '|') {
      text += c == '\n' ? "\n" : std::string{c, ' '};
      continue;
    }
    // A terminal's colours from 16 on are a cube of six levels. Black is legible on the upper four.
    const int light = c * 23 % 64;
    const int colour = 16 + (36 * (2 + (light / 16))) + (6 * (2 + (light / 4 % 4))) + 2 + (light % 4);
    text += fmt::format("\x1B[38;5;16;48;5;{}m{} \x1B[0m", colour, c);
  }
  return text;
}

}  // namespace quadrille::report
