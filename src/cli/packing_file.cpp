#include "cli/packing_file.hpp"

#include <fmt/ranges.h>

#include "cli/common_options.hpp"
#include "io/input.hpp"
#include "run/pipeline.hpp"

namespace quadrille::cli {

bool names_a_packing(const std::string& operand) { return operand.ends_with(".pack"); }

OptionSpec leave_option() {
  return {"leave",
          "CELL,CELL",
          "Take these cells out of a packing's board, as in r1c2, or r1c2z3 in a layer",
          {},
          true};
}

std::string read_packing_text(const std::string& operand) {
  constexpr std::size_t kMostBytes = std::size_t{4} << 20U;
  io::Input input = io::Input::open(operand);
  std::string text;
  while (const std::optional<std::string_view> line = input.next_line()) {
    text.append(*line).push_back('\n');
    if (text.size() > kMostBytes) input.fail("the puzzle is longer than the limit of 4 MB");
  }
  return text;
}

Packing parse_packing(const std::string& operand, std::string_view text, const Budget& budget,
                      const Arguments& arguments, Console& console) {
  const std::string left = fmt::to_string(fmt::join(arguments.all("leave"), ","));
  try {
    Packing packing = Packing::parse(text, {split_list(left), run::name_of_operand(operand), budget});
    for (const std::string& warning : packing.warnings()) console.say(warning);
    return packing;
  } catch (const std::invalid_argument& mistake) {
    throw InputError(mistake.what());
  }
}

Packing read_packing(const std::string& operand, const Arguments& arguments, Console& console) {
  const Budget untimed{.interrupt = &console.stop_flag(), .memory = budget_from(arguments, console).memory};
  return parse_packing(operand, read_packing_text(operand), untimed, arguments, console);
}

}  // namespace quadrille::cli
