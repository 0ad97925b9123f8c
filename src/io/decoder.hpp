// The last step of every reader: the cells of one record become a puzzle, or a message.
#pragma once

#include <map>
#include <vector>

#include "io/alphabet.hpp"

namespace quadrille::io {

class Decoder {
 public:
  Decoder(const ReadOptions& options, RecordSink& sink);

  /// All the cells of a grid, row by row, or the 729 characters of 9x9 pencilmarks.
  void accept(std::size_t line, const Cells& cells);

  /// The quick way for the commonest record: 81 digits and blanks. If these 81 characters are anything else,
  /// or have no blank although `needs_blank`, it does nothing and returns false.
  bool accept_plain(std::size_t line, std::span<const char, 81> text, bool needs_blank);

  void reject(std::size_t line, std::string cause);

  [[nodiscard]] const ReadOptions& options() const { return options_; }
  [[nodiscard]] bool looks_like_cells(const Cells& cells) const {
    return io::looks_like_cells(cells, upper_symbols_);
  }
  [[nodiscard]] std::size_t record_count() const { return record_count_; }

 private:
  const Shape& shape_of_size(int size);
  [[nodiscard]] bool is_pencilmarks(const Cells& cells) const;
  void read_pencilmarks(const Cells& cells);
  [[nodiscard]] int size_for(const Cells& cells) const;

  const ReadOptions& options_;
  RecordSink& sink_;
  std::string upper_symbols_;
  AlphabetReader alphabet_;
  std::map<int, Shape> shapes_;
  const Shape* plain_shape_ = nullptr;  // Set if the options allow 9x9 grids of digits.
  const Notation digits_ = usual_notation(9);
  std::vector<Value> values_;
  std::vector<sudoku::ValueSet> pencilmarks_;
  std::size_t record_count_ = 0;
};

}  // namespace quadrille::io
