#include "setter/canon.hpp"

#include <sstream>
#include <unordered_set>

#include "cli/common_options.hpp"
#include "cli/pipeline.hpp"

namespace quadrille::cli {
namespace {

void reduce(run::Chunk& chunk, Output& output) {
  const Shape& shape = chunk.puzzles.shape();
  if (!setter::has_canonical_form(shape) || chunk.puzzles.has_pencilmarks()) {
    chunk.reject_puzzles("canon takes plain Sudoku up to 9x9, without pencilmarks");
  }
  // Relabelling is one of the symmetries, so a form in letters would not be canonical.
  const io::Notation digits = io::usual_notation(shape.size());
  const auto write = [&](const report::Subject& subject, std::size_t /*index*/) {
    write_puzzle(output.text, report::Format::line,
                 {shape, setter::canonical_form(shape, subject.puzzle->givens)}, digits);
    output.summary.add(run::Outcome::done);
  };
  for_each_record(chunk, output, write, [](const report::Subject&) {});
}

Status canon(const Arguments& arguments, Console& console) {
  Pipeline pipeline{.make_processor = [] { return Processor(reduce); }, .in_bulk = false};
  std::unordered_set<std::string> seen;
  if (arguments.has("unique")) {
    pipeline.filter = [&](std::string& text) {
      std::istringstream forms(text);
      text.clear();
      for (std::string form; std::getline(forms, form);) {
        if (seen.insert(form).second) text += form + '\n';
      }
    };
  }
  Cores cores(threads_from(arguments));
  run::Summary total;
  return run_pipeline(pipeline, arguments, console, cores, total);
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
