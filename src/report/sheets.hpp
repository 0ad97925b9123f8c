// Pages to print. pages/sheet.js describes the data that they get.
#pragma once

#include <string>

#include "io/puzzle_reader.hpp"
#include "quadrille/packing.hpp"
#include "quadrille/sudoku.hpp"

namespace quadrille::report {

/// The first of any number of pictures: as many as a browser draws in a few seconds.
template <class Picture>
class Sheet {
 public:
  void add(Picture picture, std::size_t cells) {
    const bool has_room = total_++ == kept_.size() && kept_.size() < kMostPictures && cells_ < kMostCells;
    if (has_room) kept_.push_back(std::move(picture));
    cells_ += cells;
  }

  [[nodiscard]] const std::vector<Picture>& kept() const { return kept_; }
  [[nodiscard]] std::size_t total() const { return total_; }

 private:
  static constexpr std::size_t kMostPictures = 1000;
  static constexpr std::size_t kMostCells = 100'000;

  std::vector<Picture> kept_;
  std::size_t total_ = 0;
  std::size_t cells_ = 0;
};

struct AnsweredPuzzle {
  Grid puzzle;
  io::Notation notation;
  std::vector<Value> answer;  ///< Empty if it has none.
  Verdict verdict;
};

using SudokuSheet = Sheet<AnsweredPuzzle>;
using PackingSheet = Sheet<std::vector<Option>>;

/// How the solutions on a packing's sheet stand to all that there are.
struct Extent {
  std::string selection;  ///< "first", "random" or "cheapest".
  Count all;
  bool is_exact = false;  ///< Or else there may be more than `all`.
  bool is_distinct = false;
  bool is_restricted = false;  ///< By --with or --without.
};

/// `command` is the one that made the page.
std::string sheet_as_page(const SudokuSheet& sheet, const std::string& command);
std::string sheet_as_page(const PackingSheet& sheet, const Packing& packing, const Extent& extent,
                          const std::string& title, const std::string& command);

}  // namespace quadrille::report
