#include <fmt/format.h>

#include <set>

#include "cli/answers.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "io/answers.hpp"
#include "io/variants/variants.hpp"
#include "quadrille/setter.hpp"

namespace quadrille::cli {
namespace {

using report::Subject;

/// One sequence of symmetries serves the whole input, so the chunks must come in their order.
class Disguiser {
 public:
  Disguiser(const Arguments& arguments, Console& console)
      : console_(console),
        column_(arguments.text("answers")),
        copies_(arguments.integer("copies", 1).value_or(1)),
        shuffler_(seed_from(arguments, console)) {}

  void write_puzzles(const Subject& subject, report::Format format) {
    const Grid puzzle = sudoku::to_grid(*subject.puzzle);
    write_copies([&](std::string& out) {
      write_puzzle(out, format, sudoku::view(shuffler_.shuffle(puzzle)), subject.notation);
    });
  }

  /// The row, with its puzzle and its solution changed. Throws std::invalid_argument if they cannot be.
  void write_rows(const Subject& subject, io::AnswerFields& fields) {
    const std::string_view row = subject.row.text;
    const std::string_view answer_text = fields.answer_in(subject.row, *subject.puzzle);
    const std::string_view puzzle_text = fields.puzzle_in(subject.row, *subject.puzzle);
    if (row.empty()) {
      warn_once(subject, std::string(io::kNoRow) + ", so only its puzzle is written, without any solution");
      write_puzzles(subject, report::Format::line);
      return;
    }
    if (puzzle_text.empty() || puzzle_text.data() == answer_text.data())
      throw std::invalid_argument("the puzzle has no field of its own to be rewritten");
    for (const std::size_t column : fields.other_grids(subject.row, puzzle_text)) {
      if (subject.row[column].data() != answer_text.data())
        warn_once(subject,
                  fmt::format("the grid in column {} is not shuffled, so it no longer fits its puzzle",
                              column + 1));
    }
    const Grid puzzle = sudoku::to_grid(*subject.puzzle);
    const Grid answer =
        answer_text.empty() ? Grid(puzzle.shape()) : Grid(puzzle.shape(), fields.read(answer_text));
    write_copies([&](std::string& out) {
      const auto [image, its_answer] = shuffler_.shuffle(puzzle, answer);
      const auto rewrite = [&](std::string_view field, const Grid& grid) {
        if (field.empty()) return;
        out.replace(field.data() - row.data(), field.size(),
                    io::with_values(field, sudoku::view(grid), subject.notation));
      };
      // The later field goes first, in case its length changes.
      const bool answer_is_later = !answer_text.empty() && answer_text.data() > puzzle_text.data();
      out.append(row) += '\n';
      if (answer_is_later) rewrite(answer_text, its_answer);
      rewrite(puzzle_text, image);
      if (!answer_is_later) rewrite(answer_text, its_answer);
    });
  }

  void write_chunk(const run::Chunk& chunk, report::Format format, Output& output) {
    io::AnswerFields fields(chunk.source, column_, chunk.puzzles.shape(), chunk.notation);
    const auto write = [&](const Subject& subject, std::size_t /*index*/) {
      try {
        format == report::Format::kept ? write_rows(subject, fields) : write_puzzles(subject, format);
        output.summary.add(run::kDone);
      } catch (const std::invalid_argument& fault) {
        output.messages.push_back(chunk.place_of(subject.line) + ": " + fault.what());
        output.summary.add(run::kInvalid);
      }
    };
    for_each_record(chunk, output, write, [](const Subject&, std::string_view) {});
  }

 private:
  void warn_once(const Subject& subject, const std::string& warning) {
    if (warnings_.insert(warning).second) console_.say(fmt::format("line {}: {}", subject.line, warning));
  }

  template <class Make>
  void write_copies(const Make& make) {
    for (std::uint64_t copy = 0; copy < copies_ && !console_.stopped(); ++copy) {
      text_.clear();
      make(text_);
      console_.write(text_);
    }
  }

  Console& console_;
  std::string column_;
  std::uint64_t copies_;
  Shuffler shuffler_;
  std::string text_;
  std::set<std::string> warnings_;
};

Status convert(const Arguments& arguments, Console& console) {
  for (const char* option : {"copies", "seed", "keep"}) arguments.require(option, "shuffle");
  arguments.require("answers", "keep");
  const bool shuffles = arguments.has("shuffle");
  if (!arguments.has("to") && !shuffles) throw UsageError("convert needs --to or --shuffle");
  const std::string target = arguments.text("to", "line");
  if (arguments.has("keep") && target != "line")
    throw UsageError("--keep cannot be combined with --to " + target);
  if (target == "dlx" || target == "matrix" || target == "cnf") {
    if (shuffles) throw UsageError("--shuffle writes line, grid or board");
    const run::Chunk input = read_one_puzzle(arguments, console, "--to " + target);
    OutputFormat format = target == "dlx" ? OutputFormat::dlx : OutputFormat::cnf;
    if (target == "matrix") format = OutputFormat::matrix;
    console.write(format_puzzle(input.grids()[0], format, input.notation.symbols));
    return Status::done;
  }

  const report::Format format = format_from(arguments, false, "to");
  std::optional<Disguiser> disguiser;
  if (shuffles) disguiser.emplace(arguments, console);
  const ReadOptions options = read_options_from(arguments);
  const auto rewrite = [&](run::Chunk& chunk, run::Workspace& /*workspace*/, Output& output) {
    if (chunk.puzzles.size() != 0 && io::has_own_rules(chunk.puzzles.shape(), options))
      chunk.reject_puzzles("the puzzle's rules would be lost; they can go to dlx or cnf");
    if (chunk.puzzles.has_pencilmarks() && target != "line") {
      chunk.reject_puzzles("pencilmarks would be lost; they can go to line, dlx, matrix or cnf");
    }
    if (disguiser) {
      disguiser->write_chunk(chunk, format, output);
      return;
    }
    const auto write = [&](const Subject& subject, std::size_t /*index*/) {
      write_puzzle(output.text, format, *subject.puzzle, subject.notation);
      output.summary.add(run::kDone);
    };
    for_each_record(chunk, output, write, [](const Subject&, std::string_view) {});
  };
  return answer_records({.answer = rewrite, .sequential = shuffles}, arguments, console).status;
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "[INPUT...]",
      "Rewrite puzzles in another format, as exact cover or as CNF, or in disguise",
      "An invalid record gets a message and no output. dlx, matrix and cnf hold one puzzle.",
      join({{{"to", "F", "The format to write", {"line", "grid", "board", "dlx", "matrix", "cnf"}},
             {"shuffle", "", "Write a random equivalent of each puzzle"},
             {"copies", "N", "With --shuffle: so many of each. Default 1"},
             {"seed", "S", "With --shuffle: gives the same equivalents on any machine"},
             {"keep", "",
              "With --shuffle: write each row as it came, with its puzzle and its solution shuffled alike"},
             {"answers", "COLUMN",
              "With --keep: the column or key of the solutions, if its name does not say so"}},
            input_options(),
            run_options()}),
      {"quadrille convert --to grid data/easy.txt",
       "quadrille convert --to dlx 1.3..4....4..... | quadrille cover --count"},
      convert};
}

}  // namespace quadrille::cli
