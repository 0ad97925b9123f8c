#include "io/puzzle_reader.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/cover_format.hpp"
#include "io/puzzles/head.hpp"
#include "io/variants/drawings.hpp"
#include "io/variants/variants.hpp"

namespace quadrille {
namespace {

Shape usual_boxes(int size) {
  for (auto rows = static_cast<int>(std::sqrt(size)); rows > 1; --rows) {
    if (size % rows == 0) return Shape::sudoku(rows, size / rows);
  }
  throw std::invalid_argument(
      fmt::format("a {0}x{0} grid has no boxes; give --rules latin or --regions", size));
}

}  // namespace

void io::read_puzzles(Input& input, const ReadOptions& options, RecordSink& sink) {
  const bool detects = options.format == InputFormat::automatic;
  if (detects && holds_cover_problem(input))
    input.refuse("this is an exact-cover problem, not a puzzle; give it to `quadrille cover`");
  if (options.shape && !options.shape->is_square()) {
    read_drawings(input, options, sink);
    return;
  }
  Decoder decoder(input, options, sink);
  const Head head = head_of(input, options);
  input.skip_to(head.first_line);
  if (head.format == Head::table) {
    read_table(input, head, decoder);
  } else if (head.format == Head::json || head.format == Head::xml) {
    read_tree(input, head, decoder);
  } else {
    read_text(input, head, decoder);
  }
}

void io::read_puzzles(Input input, const ReadOptions& options,
                      const std::function<bool(const Record&)>& visit) {
  struct Enough : std::exception {};
  struct Sink final : RecordSink {
    void puzzle(std::size_t line, const sudoku::Puzzle& puzzle, const Notation& notation,
                const RawRow& /*row*/) override {
      if (!visit({line, sudoku::to_grid(puzzle), {}, notation.symbols})) throw Enough();
    }
    void invalid(std::size_t line, std::string cause, const RawRow& /*row*/) override {
      if (!visit({line, std::nullopt, std::move(cause)})) throw Enough();
    }
    std::function<bool(const Record&)> visit;
  } sink;
  sink.visit = std::cref(visit);
  try {
    read_puzzles(input, options, sink);
  } catch (const Enough&) {
    return;
  }
}

bool io::is_typed_puzzle(const std::string& argument) {
  return read_grid(1, to_ascii(argument), {}) || is_link_to_a_puzzle(argument);
}

Shape ReadOptions::shape_of(int grid_size) const {
  Shape result = latin ? Shape::latin(grid_size) : shape.value_or(Shape::sudoku());
  if (!latin && !shape) result = regions_column.empty() ? usual_boxes(grid_size) : Shape::latin(grid_size);
  for (const Rule rule : rules) result = result.with(rule);
  return result;
}

std::vector<Record> parse_puzzles(std::string text, const ReadOptions& options) {
  std::vector<Record> records;
  io::read_puzzles(io::Input::from_text("(text)", std::move(text)), options, [&](const Record& record) {
    records.push_back(record);
    return true;
  });
  return records;
}

}  // namespace quadrille
