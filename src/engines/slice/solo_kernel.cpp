// One 9x9 puzzle at a time, for callers who cannot fill the lanes of `slice`.
//
// A word holds one digit's places in one band, 27 bits in reading order, and small tables apply slice's
// permutation rule (see inference.hpp) to a word in one step. The representation is that of JCZSolve, by
// zhouyundong_2012 and others of the Enjoy Sudoku forum.

#include <array>
#include <bit>

#include "engines/factories.hpp"
#include "engines/slice/guess.hpp"
#include "support/vectors.hpp"

QUADRILLE_KERNEL_BEGIN
namespace {

using Places = std::uint32_t;

constexpr Places kWholeBand = (1U << 27U) - 1;
constexpr Places kFirstRow = 0777;
constexpr Places kFirstColumn = 01001001;
constexpr Places kFirstBox = 07007007;

/// A set of triads has bit 3 * row + box, so each bit stands for three adjacent bits of Places.
struct Tables {
  std::array<std::uint8_t, 512> triads_of_row{};
  std::array<Places, 512> usable{};  // By triads: the cells of those that some permutation uses.
  std::array<Places, 512>
      alone_in_box{};  // By triads: the cells of the usable ones that have a box to themselves.
  std::array<Places, 512> lone_columns{};  // By columns: the cells of those that have a box to themselves.
};

constexpr Tables make_tables() {
  Tables tables;
  for (unsigned set = 0; set < 512; ++set) {
    unsigned usable = 0;
    for (unsigned first = 0; first < 3; ++first) {
      for (unsigned step = 1; step <= 2; ++step) {
        const auto permutation =
            bit(first) | bit(3 + ((first + step) % 3)) | bit(6 + ((first + (2 * step)) % 3));
        if ((set & permutation) == permutation) usable |= permutation;
      }
    }
    for (const unsigned triad : Bits(usable)) {
      tables.usable[set] |= 7U << (3 * triad);
      if (std::has_single_bit(usable & (0111U << (triad % 3)))) tables.alone_in_box[set] |= 7U << (3 * triad);
    }
    for (unsigned box = 0; box < 3; ++box) {
      const unsigned columns = set & (7U << (3 * box));
      if (columns != 0) tables.triads_of_row[set] |= bit(box);
      if (std::has_single_bit(columns)) tables.lone_columns[set] |= columns * kFirstColumn;
    }
  }
  return tables;
}

constexpr Tables kTables = make_tables();

constexpr Places row_and_box(unsigned position) {
  return (kFirstRow << (position / 9 * 9)) | (kFirstBox << (position % 9 / 3 * 3));
}

class Position {
 public:
  void load(const sudoku::Puzzle& puzzle) {
    for (auto& band : examined_) band.fill(~Places{0});
    for (unsigned band = 0; band < 3; ++band) {
      std::array<Places, 10> cells_given{};
      for (unsigned i = 0; i < 27; ++i) cells_given[puzzle.givens[(band * 27) + i]] |= 1U << i;
      for (unsigned digit = 0; digit < 9; ++digit)
        places_[band][digit] = cells_given[kBlank] | cells_given[digit + 1];
      open_[band] = kWholeBand;
    }
    for (unsigned cell = 0; cell < puzzle.pencilmarks.size(); ++cell) {
      for (const unsigned digit : Bits(~puzzle.pencilmarks[cell] & low_bits(9))) remove({cell, digit});
    }
  }

  /// Infers to a fixed point. False at a contradiction.
  bool settle() {
    for (;;) {
      bool progress = false;
      if (!apply_naked_singles(progress)) return false;
      for (bool changed = true; changed; progress = progress || changed) {
        changed = false;
        QUADRILLE_UNROLL
        for (unsigned band = 0; band < 3; ++band) {
          QUADRILLE_UNROLL
          for (unsigned digit = 0; digit < 9; ++digit) {
            if (places_[band][digit] == examined_[band][digit]) continue;
            if (!examine(band, digit)) return false;
            changed = true;
          }
        }
      }
      if (!progress || is_solved()) return true;
    }
  }

  [[nodiscard]] bool is_solved() const { return (open_[0] | open_[1] | open_[2]) == 0; }

  /// The two-candidate cell with the most unsolved peers, as in branching.hpp.
  [[nodiscard]] Guess guess() const {
    unsigned best = 0;  // The score above the cell.
    for (unsigned band = 0; band < 3; ++band) {
      for (const unsigned i : Bits(pairs_[band])) {
        const Places column = kFirstColumn << (i % 9);
        const unsigned score = std::popcount(open_[band] & row_and_box(i)) +
                               std::popcount(open_[(band + 1) % 3] & column) +
                               std::popcount(open_[(band + 2) % 3] & column);
        best = std::max(best, (score << 8U) | ((band * 27) + i));
      }
    }
    if (best != 0) return {best % 256, static_cast<unsigned>(std::countr_zero(candidates(best % 256)))};
    DigitPlaces places{};
    for (unsigned digit = 0; digit < 9; ++digit) {
      for (unsigned band = 0; band < 3; ++band) places[digit] |= CellSet{places_[band][digit]} << (27 * band);
    }
    return ItemChooser(places).choose();
  }

  void place(Guess guess) {
    places_[guess.cell / 27][guess.digit] &= ~row_and_box(guess.cell % 27) | bit(guess.cell % 27);
  }
  void remove(Guess guess) { places_[guess.cell / 27][guess.digit] &= ~bit(guess.cell % 27); }

  void store_solution(std::array<Value, 81>& solution) const {
    for (unsigned band = 0; band < 3; ++band) {
      for (unsigned digit = 0; digit < 9; ++digit) {
        for (const unsigned i : Bits(places_[band][digit])) solution[(band * 27) + i] = digit + 1;
      }
    }
  }

 private:
  [[nodiscard]] std::uint16_t candidates(unsigned cell) const {
    unsigned digits = 0;
    for (unsigned digit = 0; digit < 9; ++digit)
      digits |= ((places_[cell / 27][digit] >> (cell % 27)) & 1U) << digit;
    return digits;
  }

  /// Applies the permutation rule to one word, and passes on what follows for other bands and digits.
  QUADRILLE_INLINE bool examine(unsigned band, unsigned digit) {
    Places places = places_[band][digit];
    const unsigned triads = kTables.triads_of_row[places & kFirstRow] |
                            (kTables.triads_of_row[(places >> 9U) & kFirstRow] << 3U) |
                            (kTables.triads_of_row[places >> 18U] << 6U);
    places &= kTables.usable[triads];
    if (places == 0) return false;
    const Places lone_columns = kTables.lone_columns[(places | (places >> 9U) | (places >> 18U)) & kFirstRow];
    places_[(band + 1) % 3][digit] &= ~lone_columns;
    places_[(band + 2) % 3][digit] &= ~lone_columns;
    const Places solved = places & lone_columns & kTables.alone_in_box[triads];
    open_[band] &= ~solved;
    for (Places& other : places_[band]) other &= ~solved;
    places_[band][digit] = examined_[band][digit] = places;
    return true;
  }

  QUADRILLE_INLINE bool apply_naked_singles(bool& progress) {
    for (unsigned band = 0; band < 3; ++band) {
      Places one = 0;
      Places two = 0;
      Places three = 0;
      for (const Places places : places_[band]) {
        three |= two & places;
        two |= one & places;
        one |= places;
      }
      if (one != kWholeBand) return false;
      pairs_[band] = two & ~three;
      for (const unsigned i : Bits(open_[band] & ~two)) {
        const unsigned digits = candidates((band * 27) + i);
        if (digits == 0) return false;
        place({(band * 27) + i, static_cast<unsigned>(std::countr_zero(digits))});
        progress = true;
      }
    }
    return true;
  }

  std::array<std::array<Places, 9>, 3> places_{};    // [band][digit]
  std::array<std::array<Places, 9>, 3> examined_{};  // Each word as examine() last left it.
  std::array<Places, 3> open_{};                     // The cells that no digit has been found to own.
  std::array<Places, 3> pairs_{};                    // The cells with two candidates, once settled.
};

class Solo final : public engines::SerialEngine {
 public:
  Tally search_one(const sudoku::Puzzle& puzzle, const engines::Request& request,
                   engines::Collector& collector) override {
    Meter meter(request);
    std::size_t height = 1;
    stack_[0].load(puzzle);
    while (height != 0) {
      Position& position = stack_[height - 1];
      if (!position.settle()) {
        --height;
      } else if (position.is_solved()) {
        if (!request.only_counts()) position.store_solution(solution_);
        if (!collector.accept(solution_)) return {collector.count(), Ending::limit, {}, meter.spent()};
        --height;
      } else if (meter.spend()) {
        const Guess guess = position.guess();
        (stack_[height++] = position).place(guess);
        position.remove(guess);
      } else {
        break;
      }
    }
    return {collector.count(), meter.ending(), {}, meter.spent()};
  }

 private:
  std::array<Position, 82> stack_;  // Each guess fills a cell.
  std::array<Value, 81> solution_{};
};

}  // namespace
QUADRILLE_KERNEL_END

namespace quadrille::engines {

template <>
std::unique_ptr<Engine> make_solo_kernel<QUADRILLE_SET::kSet>() {
  return std::make_unique<QUADRILLE_SET::Solo>();
}

}  // namespace quadrille::engines
