#include <sstream>
#include <unordered_set>

#include "cli/answers.hpp"
#include "cli/common_options.hpp"
#include "quadrille/setter.hpp"

namespace quadrille::cli {
namespace {

void reduce(run::Chunk& chunk, run::Desk& /*desk*/, Output& output) {
  std::vector<Grid> forms;
  chunk.reject_if_unsupported([&] {
    for (const Grid& puzzle : chunk.grids()) forms.push_back(canonical_form(puzzle));
  });
  // Relabelling is one of the symmetries, so a form in letters would not be canonical.
  const io::Notation digits = io::usual_notation(chunk.puzzles.shape().size());
  const auto write = [&](const report::Subject& /*subject*/, std::size_t index) {
    write_puzzle(output.text, report::Format::line, sudoku::view(forms[index]), digits);
    output.summary.add(run::kDone);
  };
  for_each_record(chunk, output, write, [](const report::Subject&) {});
}

Status canon(const Arguments& arguments, Console& console) {
  Answering answering{.answer = reduce, .in_bulk = false};
  std::unordered_set<std::string> seen;
  if (arguments.has("unique")) {
    answering.filter = [&](std::string& text) {
      std::istringstream forms(text);
      text.clear();
      for (std::string form; std::getline(forms, form);) {
        if (seen.insert(form).second) text += form + '\n';
      }
    };
  }
  return answer_records(answering, arguments, console).status;
}

}  // namespace

Command canon_command() {
  return {"canon",
          "[INPUT...]",
          "Reduce each puzzle to a canonical form",
          "Two puzzles have the same form exactly when one is the other in disguise.",
          join({{{"unique", "", "Write each form only the first time"}}, input_options(), run_options()}),
          {"quadrille solve --all ................ | quadrille canon --unique"},
          canon};
}

}  // namespace quadrille::cli
