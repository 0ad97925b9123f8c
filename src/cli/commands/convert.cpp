#include "cli/answers.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"

namespace quadrille::cli {
namespace {

Status convert(const Arguments& arguments, Console& console) {
  if (!arguments.has("to")) throw UsageError("convert needs --to");
  const std::string target = arguments.text("to");
  if (target == "dlx" || target == "matrix" || target == "cnf") {
    const run::Chunk input = read_one_puzzle(arguments, console, "--to " + target);
    OutputFormat format = target == "dlx" ? OutputFormat::dlx : OutputFormat::cnf;
    if (target == "matrix") format = OutputFormat::matrix;
    console.write(format_puzzle(input.grids()[0], format, input.notation.symbols));
    return Status::done;
  }

  const report::Format format = format_from(arguments, false, "to");
  const auto rewrite = [format](run::Chunk& chunk, run::Desk& /*desk*/, Output& output) {
    if (chunk.puzzles.has_pencilmarks() && format != report::Format::line) {
      chunk.reject_puzzles("pencilmarks would be lost; they can go to line, dlx, matrix or cnf");
    }
    const auto write = [&](const report::Subject& subject, std::size_t /*index*/) {
      write_puzzle(output.text, format, *subject.puzzle, subject.notation);
      output.summary.add(run::kDone);
    };
    for_each_record(chunk, output, write, [](const report::Subject&) {});
  };
  return answer_records({rewrite}, arguments, console).status;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "[INPUT...]",
          "Rewrite puzzles in another format, as exact cover or as CNF",
          "An invalid record gets a message and no output. dlx, matrix and cnf hold one puzzle.",
          join({{{"to", "F", "The format to write", {"line", "grid", "board", "dlx", "matrix", "cnf"}}},
                input_options(),
                run_options()}),
          {"quadrille convert --to grid data/easy.txt",
           "quadrille convert --to dlx 1.3..4....4..... | quadrille cover --count"},
          convert};
}

}  // namespace quadrille::cli
