// Names a problem in stored files.
#pragma once

#include "cover/matrix.hpp"

namespace quadrille::cover {

/// 64-bit FNV-1a. Stored files hold it, so it must never change.
class Fingerprint {
 public:
  template <class Number>
  void add(Number number) {
    for (unsigned shift = 0; shift < 8 * sizeof(Number); shift += 8)
      hash_ = (hash_ ^ ((number >> shift) & 0xFFU)) * 1099511628211U;
  }

  template <class Number>
  void add(const std::vector<Number>& numbers) {
    for (const Number number : numbers) add(number);
  }

  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 14695981039346656037U;
};

inline std::uint64_t fingerprint_of(const Matrix& matrix) {
  Fingerprint print;
  print.add(matrix.item_count);
  print.add(matrix.primary_count());
  for (const Bounds bounds : matrix.bounds) {
    print.add(bounds.lower);
    print.add(bounds.upper);
  }
  for (const auto* numbers : {&matrix.starts, &matrix.items, &matrix.colours}) print.add(*numbers);
  return print.value();
}

}  // namespace quadrille::cover
