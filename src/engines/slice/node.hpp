// One search node in 96 bytes: the form in which a lane is filled, stacked and read.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "engines/slice/guess.hpp"
#include "sudoku/batch.hpp"
#include "support/vectors.hpp"

QUADRILLE_KERNEL_BEGIN

//   byte 0 to 80    a cell each: bit d says that digit d is a candidate there, for digits 0 to 7
//   byte 81 to 91   the ninth digit, a bit for each cell
//   byte 92         the cell to branch on, as chosen in the last round
//   byte 92 to 95   or, on a stack, the index of its puzzle
struct alignas(16) Node {
  static constexpr unsigned kBytes = 96;
  static constexpr unsigned kNinthDigit = 81;
  static constexpr unsigned kBranchCell = 92;

  std::array<std::uint8_t, kBytes> bytes;

  QUADRILLE_INLINE void load(const sudoku::Puzzle& puzzle) {
    if (puzzle.pencilmarks.empty()) {
      load_givens(puzzle.givens.data());
      return;
    }
    bytes = {};
    for (unsigned cell = 0; cell < kCells; ++cell) allow(cell, puzzle.allowed(static_cast<int>(cell)));
  }

  QUADRILLE_INLINE void set_puzzle(std::uint32_t index) {
    std::memcpy(&bytes[kBranchCell], &index, sizeof index);
  }

  [[nodiscard]] QUADRILLE_INLINE std::uint32_t puzzle() const {
    std::uint32_t index = 0;
    std::memcpy(&index, &bytes[kBranchCell], sizeof index);
    return index;
  }

  /// For a cell that is still empty.
  QUADRILLE_INLINE void allow(unsigned cell, sudoku::ValueSet digits) {
    bytes[cell] = static_cast<std::uint8_t>(digits);
    bytes[kNinthDigit + (cell / 8)] |= (digits >> 8U) << (cell % 8);
  }

  /// Every cell must have one candidate.
  QUADRILLE_INLINE void store_solution(std::span<Value> solution) const {
    // Each half of a byte says how far its digit lies below 9, or 0 if the digit is not in that half.
    constexpr std::array<std::uint8_t, 16> kLowHalf = {0, 8, 7, 0, 6, 0, 0, 0, 5};
    constexpr std::array<std::uint8_t, 16> kHighHalf = {0, 4, 3, 0, 2, 0, 0, 0, 1};
    QUADRILLE_UNROLL
    for (unsigned first = 0; first < kCells - 1; first += 16) {
      const Bytes16 digits = load_bytes(&bytes[first]);
      store_bytes(9 - look_up(kLowHalf, digits & 15) - look_up(kHighHalf, digits >> 4), &solution[first]);
    }
    solution[kCells - 1] = 1 + std::countr_zero(bytes[kCells - 1]);
  }

  [[nodiscard]] DigitPlaces places() const {
    DigitPlaces places{};
    for (unsigned digit = 0; digit < 8; ++digit) {
      QUADRILLE_UNROLL
      for (unsigned first = 0; first < kBytes; first += 16)
        places[digit] |= CellSet{top_bits(load_bytes(&bytes[first]) << (7 - digit))} << first;
    }
    std::memcpy(&places[8], &bytes[kNinthDigit], kBranchCell - kNinthDigit);
    for (CellSet& cells : places) cells &= (CellSet{1} << kCells) - 1;
    return places;
  }

  QUADRILLE_INLINE void remove(Guess guess) {
    const bool ninth = guess.digit == 8;
    bytes[ninth ? kNinthDigit + (guess.cell / 8) : guess.cell] &=
        ~(1U << (ninth ? guess.cell % 8 : guess.digit));
  }

 private:
  QUADRILLE_INLINE void load_givens(const Value* givens) {
    constexpr std::array<std::uint8_t, 16> kLowDigits = {0xFF, 1, 2, 4, 8, 16, 32, 64, 128, 0};
    constexpr std::array<std::uint8_t, 16> kNinth = {0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0x80};
    QUADRILLE_UNROLL
    for (unsigned first = 0; first < kCells - 1; first += 16) {
      const Bytes16 values = load_bytes(givens + first);
      store_bytes(look_up(kLowDigits, values), &bytes[first]);
      const std::uint16_t ninths = top_bits(look_up(kNinth, values));
      std::memcpy(&bytes[kNinthDigit + (first / 8)], &ninths, sizeof ninths);
    }
    bytes[kCells - 1] = kLowDigits[givens[kCells - 1]];
    bytes[kNinthDigit + (kCells / 8)] = kNinth[givens[kCells - 1]] >> 7U;
  }
};

static_assert(std::endian::native == std::endian::little,
              "nodes and lanes are laid out for little-endian words");

QUADRILLE_KERNEL_END
