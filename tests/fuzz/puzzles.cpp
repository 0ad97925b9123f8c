// Any bytes give well-formed puzzles, messages or an InputError: never a crash or a hang. Their rows can be
// searched for answers and written back, and the same bytes can be a file of answers.

#include <cstdlib>

#include "io/answer_file.hpp"
#include "io/answers.hpp"
#include "io/grid_writer.hpp"
#include "report/fields.hpp"

namespace quadrille {
namespace {

void rewrite_answer(const io::RawRow& row, const sudoku::Puzzle& puzzle, const io::Notation& notation,
                    bool is_apart) try {
  io::AnswerFields fields("fuzz", "", puzzle.shape, notation);
  io::with_values(fields.puzzle_in(row, puzzle), puzzle, notation);
  const std::string_view answer = fields.answer_in(row, puzzle, is_apart);
  io::with_values(answer, {puzzle.shape, fields.read(answer)}, notation);
} catch (const std::invalid_argument&) {
  return;
}

void write_back(const report::Subject& subject) {
  std::string text;
  report::FieldWriter fields(text, report::Format::kept);
  fields.subject(subject);
  fields.word("solution", "-");
  fields.end();
  // The result must be a field of its own, whatever the row holds.
  const char separator = subject.row.separator();
  const io::Heading written(separator, text);
  if (separator != 0 && (written.names.empty() || written.names.back() != "-")) std::abort();
}

class Checker final : public io::RecordSink {
 public:
  void puzzle(std::size_t line, const sudoku::Puzzle& puzzle, const io::Notation& notation,
              const io::RawRow& row) override {
    const Grid checked(puzzle.shape, puzzle.givens);  // Throws at a wrong length or value.
    if (line == 0 || (!notation.symbols.empty() && std::ssize(notation.symbols) != puzzle.shape.size()))
      std::abort();
    rows_.add(row);
    write_back({line, &puzzle, notation, "", rows_[rows_.size() - 1]});
    rewrite_answer(row, puzzle, notation, false);
  }

  void invalid(std::size_t line, std::string cause, const io::RawRow& row) override {
    if (line == 0 || cause.empty()) std::abort();
    rows_.add(row);
    write_back({line, nullptr, {}, "", rows_[rows_.size() - 1]});
  }

 private:
  io::RowList rows_;
};

ReadOptions options_for(std::size_t choice) {
  ReadOptions options;
  if (choice < 5) options.format = static_cast<InputFormat>(choice);
  if (choice == 5) options.latin = true;
  if (choice == 6) options.shape = Shape::sudoku(2, 3);
  if (choice == 7) options.symbols = "0123456789abcdef";
  if (choice == 8) options.column = "2";
  if (choice == 9) options.regions_column = "solution";
  return options;
}

void read_answers(io::Input input) {
  const Grid empty(Shape::sudoku(2, 2));
  io::AnswerFile file(std::move(input));
  io::RowList rows;
  while (const std::optional<io::RawRow> row = file.next(empty.shape())) {
    rows.add(*row);
    rewrite_answer(*row, sudoku::view(empty), io::usual_notation(4), true);
  }
}

}  // namespace
}  // namespace quadrille

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  quadrille::io::Input input = quadrille::io::Input::from_text("fuzz", {data, size});
  quadrille::Checker checker;
  checker.wants_rows = true;
  size % 16 == 10 ? quadrille::read_answers(std::move(input))
                  : quadrille::io::read_puzzles(input, quadrille::options_for(size % 16), checker);
  return 0;
} catch (const quadrille::InputError&) {
  return 0;
}
