// The last step of every reader: the cells of one record become a puzzle, or a message.
#pragma once

#include <map>

#include "io/puzzles/reading.hpp"

namespace quadrille::io {

class Decoder {
 public:
  Decoder(const Input& input, const ReadOptions& options, RecordSink& sink);

  void accept(const Reading& reading, const RawRow& row = {});

  /// The quick way for the commonest record: 81 digits and blanks, which could be nothing but a puzzle.
  /// If the text is anything else, or has no blank although `needs_blank`, it returns false.
  bool accept_plain(std::size_t line, std::string_view text, const RawRow& row, bool needs_blank = false);

  /// Settles the size before the first puzzle, when a grid below or beside it shows that.
  void expect_9x9() { size_ = size_ == 0 ? 9 : size_; }

  [[nodiscard]] bool wants_rows() const { return sink_.wants_rows || !options_.regions_column.empty(); }
  [[nodiscard]] const ReadOptions& options() const { return options_; }
  [[nodiscard]] const std::string& answers_column() const { return sink_.answers_column; }
  [[nodiscard]] std::size_t record_count() const { return record_count_; }

 private:
  void accept_variant(std::size_t line, const Variant& variant, const RawRow& row);
  const Shape& decode(const Reading& reading, const RawRow& row);
  void deliver(std::size_t line, const sudoku::Puzzle& puzzle, const Notation& notation, const RawRow& row);
  [[nodiscard]] Shape with_own_regions(const Shape& shape, const RawRow& row) const;
  const Shape& shape_of_size(int size);
  [[nodiscard]] int size_for(const Cells& cells) const;

  const Input& input_;
  const ReadOptions& options_;
  RecordSink& sink_;
  std::map<int, Shape> shapes_;
  const Shape* plain_shape_ = nullptr;  // Set if the options allow 9x9 grids of digits.
  const Notation digits_ = usual_notation(9);
  std::vector<Value> values_;
  std::vector<sudoku::ValueSet> pencilmarks_;
  Notation notation_;
  std::size_t record_count_ = 0;

  // Settled by the latest puzzles.
  int size_ = 0;
  char blank_ = '.';  // Beside 0, which is always tried.
  std::map<int, std::string> alphabets_;

  // Of a grid that was refused at its first row for being too large.
  std::size_t overlong_width_ = 0;
  std::size_t overlong_cells_left_ = 0;
};

/// Whether the map's regions are the boxes or regions that the options give anyway.
bool shows_shape(const Cells& map, const ReadOptions& options);

}  // namespace quadrille::io
