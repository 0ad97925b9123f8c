// Refutes a problem by elimination modulo 2. That sees what no relaxation can: an odd number of points cannot
// be paired off.
//
// Take the items that have an exact number of uses, and see each option as a vector with a bit for each. A
// solution's options sum to the *target*, which has a bit where the number is odd. So the options must span
// it.
#pragma once

#include <boost/dynamic_bitset.hpp>

#include "cover/contender.hpp"

namespace quadrille::cover::prices {

/// It finishes only by refuting, and withdraws once it cannot.
class Parity final : public Contender {
 public:
  /// The matrix must outlive it.
  explicit Parity(const Matrix& matrix);

  /// What it may come to take for this matrix.
  static std::uint64_t bytes_for(const Matrix& matrix) {
    return std::uint64_t{matrix.primary_count()} * matrix.primary_count() / 8;
  }

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override;
  [[nodiscard]] std::string strategy() const override { return "parity"; }
  [[nodiscard]] std::uint64_t bytes() const override { return bytes_for(matrix_); }

  /// Once it has finished: items of which every option has an even number, and a solution an odd number.
  [[nodiscard]] std::vector<Item> argument() const;

 private:
  using Vector = boost::dynamic_bitset<std::uint64_t>;

  void add(Vector& sum, const Vector& term);
  void extend_basis(Vector vector);

  const Matrix& matrix_;
  Vector target_;              // Less what the basis spans.
  std::vector<Vector> basis_;  // For each item, the one vector that has its bit, or an empty one.
  std::vector<Item> pivots_;
  std::uint32_t next_option_ = 0;
  double work_ = 0;
};

}  // namespace quadrille::cover::prices
