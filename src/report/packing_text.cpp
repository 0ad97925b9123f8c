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
