// The last step of every reader: the cells of one record become a puzzle, or a message.
#pragma once

#include <map>
#include <vector>

#include "io/alphabet.hpp"
#include "io/reading.hpp"

namespace quadrille::io {

class Decoder {
 public:
  Decoder(const ReadOptions& options, RecordSink& sink);

  void accept(const Reading& reading);

  /// The quick way for the commonest record: 81 digits and blanks, which could be nothing but a puzzle.
  /// If these characters are anything else, or have no blank although `needs_blank`, it returns false.
  bool accept_plain(std::size_t line, std::span<const char, 81> text, bool needs_blank);

  void reject(std::size_t line, std::string cause);

  /// Settles the size before the first puzzle, when a grid below or beside it shows that.
  void expect_9x9() { size_ = size_ == 0 ? 9 : size_; }

  [[nodiscard]] RecordSink& sink() const { return sink_; }
  [[nodiscard]] const ReadOptions& options() const { return options_; }
  [[nodiscard]] std::size_t record_count() const { return record_count_; }

 private:
  void decode(const Reading& reading);
  const Shape& shape_of_size(int size);
  [[nodiscard]] bool is_in_places(const Cells& cells) const;
  void read_places(const Cells& cells);
  [[nodiscard]] int size_for(const Cells& cells) const;

  const ReadOptions& options_;
  RecordSink& sink_;
  AlphabetReader alphabet_;
  std::map<int, Shape> shapes_;
  const Shape* plain_shape_ = nullptr;  // Set if the options allow 9x9 grids of digits.
  const Notation digits_ = usual_notation(9);
  std::vector<Value> values_;
  std::vector<sudoku::ValueSet> pencilmarks_;
  std::size_t record_count_ = 0;

  // Settled by the latest puzzle.
  int size_ = 0;
  char blank_ = '.';  // Beside 0, which is always tried.

  // Of a grid that was refused at its first row for being too large.
  std::size_t overlong_width_ = 0;
  std::size_t overlong_rows_left_ = 0;
};

}  // namespace quadrille::io
