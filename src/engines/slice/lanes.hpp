// The nodes of all lanes, in one block of memory that has two forms.
//
// *Sliced*: there is a vector for each digit and cell, whose bit k says whether that option is alive in lane
// k. Inference works on this form, for all lanes at once.
//
// *Apart*: each lane's Node lies in a few runs of whole bytes, which can be copied to and from its stack.
//
// Going from one to the other transposes a matrix of bits. Doing it in place keeps the whole state within the
// first-level cache (27 KB at 256 lanes).
#pragma once

#include <array>
#include <cstring>

#include "engines/slice/lane_set.hpp"
#include "engines/slice/node.hpp"

QUADRILLE_KERNEL_BEGIN

class Lanes {
 public:
  // In sliced form.

  /// A vector for each cell.
  Vector* digit(unsigned index) { return planes_[index].data(); }
  /// One bit of Node::kBranchCell.
  Vector& branch_cell_bit(unsigned index) { return planes_[index][Node::kBranchCell]; }

  void take_apart() {
    QUADRILLE_UNROLL
    for (unsigned group = 0; group <= kCells / 8; ++group) {
      QUADRILLE_UNROLL
      for (unsigned i = 0; i < 8; ++i) planes_[i][Node::kNinthDigit + group] = planes_[8][(group * 8) + i];
    }
    transpose();
  }

  // Apart.

  QUADRILLE_INLINE void read(unsigned lane, Node& node) {
    QUADRILLE_UNROLL
    for (unsigned at = 0; at < Node::kBytes; at += kBlockBytes)
      std::memcpy(&node.bytes[at], &byte(lane, at), kBlockBytes);
  }

  QUADRILLE_INLINE void write(unsigned lane, const Node& node) {
    QUADRILLE_UNROLL
    for (unsigned at = 0; at < Node::kBytes; at += kBlockBytes)
      std::memcpy(&byte(lane, at), &node.bytes[at], kBlockBytes);
  }

  /// Where a byte of a lane's Node lies.
  QUADRILLE_INLINE std::uint8_t& byte(unsigned lane, unsigned index) {
    const unsigned row = lane % kBlockBytes;
    const unsigned block = lane % kVectorBytes / kBlockBytes;
    auto* const first =
        reinterpret_cast<std::uint8_t*>(&planes_[lane / kVectorBytes][row]) + (block * kBlockBytes);
    return first[(index / kBlockBytes * kBlockBytes * kVectorBytes) + (index % kBlockBytes)];
  }

  /// Leaves a cell with one candidate.
  QUADRILLE_INLINE void place(unsigned lane, Guess guess) {
    byte(lane, guess.cell) = static_cast<std::uint8_t>(1U << guess.digit);
    byte(lane, Node::kNinthDigit + (guess.cell / 8)) &= ~((guess.digit == 8 ? 0U : 1U) << (guess.cell % 8));
  }

  void slice() {
    transpose();
    QUADRILLE_UNROLL
    for (unsigned group = 0; group <= kCells / 8; ++group) {
      QUADRILLE_UNROLL
      for (unsigned i = 0; i < 8; ++i) planes_[8][(group * 8) + i] = planes_[i][Node::kNinthDigit + group];
    }
  }

 private:
  /// Swaps "which bit of a byte" with "which plane", and "which byte of a block" with "which vector".
  /// The bits of one block of columns go between the bytes of the block before, since the two use different
  /// parts of the processor.
  [[gnu::noinline]] void transpose() {
    for (unsigned column = 0; column < kBlockBytes; ++column) transpose_bits(column);
    for (unsigned next = kBlockBytes; next <= Node::kBytes; next += kBlockBytes) {
      for (unsigned i = 0; i < 8; ++i) {
        transpose_bytes(&planes_[i][next - kBlockBytes]);
        if (next == Node::kBytes) continue;
        QUADRILLE_UNROLL
        for (unsigned j = 0; j < kBlockBytes / 8; ++j) transpose_bits(next + (i * kBlockBytes / 8) + j);
      }
    }
  }

  QUADRILLE_INLINE void transpose_bits(unsigned column) {
    std::array<Vector, 8> bits;
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 8; ++i) bits[i] = planes_[i][column];
    transpose_eights<1>(bits);
    QUADRILLE_UNROLL
    for (unsigned i = 0; i < 8; ++i) planes_[i][column] = bits[i];
  }

  // In sliced form, planes_[b][i] is bit b of byte i of every Node. Plane 8 gathers the ninth digit.
  alignas(64) std::array<std::array<Vector, Node::kBytes>, 9> planes_{};
};

QUADRILLE_KERNEL_END
