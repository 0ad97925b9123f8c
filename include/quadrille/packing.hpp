// Packing puzzles: a board and pieces, drawn as text. docs/packing.md has the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "quadrille/exact_cover.hpp"

namespace quadrille {

struct PackingOptions {
  std::vector<std::string> leave = {};  ///< Cells to take out of the board, as in "r1c2" or "r1c2z3".
  std::string name = "(text)";          ///< What messages call the text.
  Budget budget = {};                   ///< For building the problem. Its nodes play no part.
};

/// A puzzle, and the exact-cover problem that stands for it. A solution is a set of that problem's options.
/// Immutable and cheap to copy, so threads may share one.
class Packing {
 public:
  /// The box round the board. Its cells are numbered from 0, row by row in each layer in turn.
  struct Box {
    enum class Cell : std::uint8_t { absent, required, optional };
    int rows = 0;
    int columns = 0;
    int layers = 0;
    std::vector<Cell> cells;
  };

  /// What an option stands for.
  struct Placement {
    std::size_t piece;  ///< From 0, in the order of the text.
    std::vector<int> cells;
  };

  /// Whether solutions that a symmetry of the puzzle takes to each other are all wanted, or one for all.
  enum class Solutions : std::uint8_t { all, distinct };

  /// Throws std::invalid_argument, as in "NAME:LINE: cause", for a mistake or a puzzle past the limits;
  /// and CutShort or OutOfMemory if the budget runs out.
  static Packing parse(std::string_view text, const PackingOptions& options = {});

  [[nodiscard]] const Box& box() const;
  [[nodiscard]] std::span<const std::string> piece_names() const;
  /// The comment that opens the text.
  [[nodiscard]] const std::string& comment() const;
  /// What plainly stands in the way of a solution, or is likely a slip. Each begins with the text's name.
  [[nodiscard]] std::span<const std::string> warnings() const;

  [[nodiscard]] const CoverProblem& problem() const;
  /// Throws std::out_of_range.
  [[nodiscard]] Placement placement_of(Option option) const;
  /// As in "r1c2", or "r1c2z3" in a solid board.
  [[nodiscard]] std::string name_of_cell(int cell) const;

  /// As those of CoverProblem. The budget is for the whole job, which may take several searches.
  [[nodiscard]] Tally count(const CoverSettings& settings = {}, Solutions wanted = Solutions::all) const;
  Tally for_each(const std::function<bool(std::span<const Option>)>& visit,
                 const CoverSettings& settings = {}, Solutions wanted = Solutions::all) const;

  /// A line for each row, with a letter for each piece, `.` for none, and `|` between layers.
  /// Copies of a piece get letters of their own.
  [[nodiscard]] std::string picture_of(std::span<const Option> solution) const;

 private:
  struct Data;

  explicit Packing(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

}  // namespace quadrille
