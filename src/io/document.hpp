// Finds the records in nested arrays and objects, whether JSON, XML or a printed array spells them.
//
// The grids that are found wait until their array or object closes. Only then is it known which of them is
// the puzzle, and which are its solution, the player's progress or a map. A long list does not wait.
#pragma once

#include <string>
#include <vector>

#include "io/decoder.hpp"
#include "io/names.hpp"
#include "io/row_blocks.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxNesting = 64;

/// The text that is being parsed, for the rows of its records.
class Transcript {
 public:
  virtual ~Transcript() = default;
  /// How many characters have been taken.
  [[nodiscard]] virtual std::size_t position() const = 0;
  /// Those from `start` on, as one line. Empty if they are too many.
  [[nodiscard]] virtual std::string since(std::size_t start) const = 0;
};

class Document {
 public:
  Document(const Input& input, Decoder& decoder);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Returns whether the transcript is of use. It is asked just after each opening and closing bracket.
  bool follow(const Transcript& transcript) {
    transcript_ = decoder_.sink().wants_rows() ? &transcript : nullptr;
    return transcript_ != nullptr;
  }

  /// Throws InputError beyond kMaxNesting.
  void open(std::size_t line, bool is_array);
  void key(std::string_view name);
  /// A string, a number as it was written, or "" for a null.
  void scalar(std::size_t line, std::string_view text);
  /// `is_solution` is for an object that needs no puzzle.
  void close(bool is_solution = false);

  /// Closes everything. The record that was being read is invalid, for this cause.
  void abandon(std::size_t line, std::string cause);
  /// Passes on whatever still waits.
  void finish();

  [[nodiscard]] std::size_t depth() const { return open_.size(); }

 private:
  struct Entry {
    Reading grid;
    Role role;
    std::size_t key;         // A hash of the nearest key above it.
    bool is_hole = false;    // No grid, where one was expected.
    bool is_named = false;   // It stands under a key that names the puzzle.
    bool is_record = false;  // It was chosen from its own object or pair, and so is paired no further.
    std::string row = {};
    std::size_t row_depth = 0;  // Of the container whose text that is.
  };

  struct Container {
    bool is_array;
    std::size_t line;
    std::size_t first;  // Its entries begin here in `waiting_`, and those of its latest member here:
    std::size_t member_first;
    Role role;  // From the nearest key above it that has one.
    std::size_t key;
    Role member_role = Role::other;
    bool has_named = false;
    bool is_long = false;  // Some of its entries have been passed on.
    bool is_list = false;  // An array that holds whole puzzles.
    bool has_children = false;
    std::size_t scalars = 0;
    Cells cells = {};
    std::size_t start = 0;           // In the transcript.
    std::vector<Cells> leaves = {};  // The innermost arrays within it, while they could be a grid's cells.
  };

  [[nodiscard]] Role current_role() const;
  void add(Reading grid, bool is_hole = false);
  void add_to_array(std::size_t line, std::string_view text);
  void gather_leaves();
  void end_member(Container& object);
  void choose_in_object(Container& object);
  void drop_later_states(std::size_t first);
  void choose_in_array(const Container& array);
  void mark_record(const Container& closed);
  void note_row(const Container& closed);
  void release_if_long();
  void release();

  const Input& input_;
  Decoder& decoder_;
  const Transcript* transcript_ = nullptr;
  RowBlocks blocks_;
  std::vector<Container> open_;
  std::vector<Entry> waiting_;

  // The layout, as the latest record settled it.
  struct Place {
    std::size_t depth;
    std::size_t key_above;
    std::size_t puzzle_key;
  };
  std::optional<Place> objects_;
  bool has_pairs_ = false;
};

}  // namespace quadrille::io
