// Words as small sets.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace quadrille {

constexpr std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index; }

/// The set {0, ..., count-1}, for count up to 64.
constexpr std::uint64_t low_bits(std::size_t count) {
  return count >= 64 ? ~std::uint64_t{0} : bit(count) - 1;
}

constexpr bool has_bit(std::uint64_t word, std::size_t index) { return ((word >> index) & 1U) != 0; }

/// std::popcount for code outside the kernels, where x86-64 has no such instruction and GCC would call a
/// library function. Compilers turn this into the instruction wherever there is one.
constexpr int count_bits(std::uint64_t word) {
  word -= (word >> 1U) & 0x5555555555555555U;
  word = (word & 0x3333333333333333U) + ((word >> 2U) & 0x3333333333333333U);
  return static_cast<int>((((word + (word >> 4U)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56U);
}

constexpr bool is_single(std::uint64_t word) { return word != 0 && (word & (word - 1)) == 0; }

/// The members of a word, ascending: `for (const unsigned index : Bits(word))`.
template <std::unsigned_integral Word>
class Bits {
 public:
  constexpr explicit Bits(Word word) : word_(word) {}

  [[nodiscard]] constexpr Bits begin() const { return *this; }
  [[nodiscard]] constexpr Bits end() const { return Bits(0); }
  constexpr unsigned operator*() const { return std::countr_zero(word_); }
  constexpr void operator++() { word_ &= word_ - 1; }
  constexpr bool operator==(const Bits&) const = default;

 private:
  Word word_;
};

}  // namespace quadrille
