// A number of solutions, however large.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quadrille {

/// A non-negative integer that cannot overflow. A plain value: copy and share it freely.
class Count {
 public:
  Count() = default;
  Count(std::uint64_t value) : small_(value) {}  // Implicit, so that `count == 1` reads well.

  /// Reads decimal digits. Throws std::invalid_argument on anything else.
  static Count parse(std::string_view digits);

  /// Plain decimal digits.
  [[nodiscard]] std::string to_string() const;

  /// The value, if it fits in 64 bits.
  [[nodiscard]] std::optional<std::uint64_t> to_uint64() const {
    return large_.empty() ? std::optional(small_) : std::nullopt;
  }

  Count& operator+=(const Count& other);
  bool operator==(const Count&) const = default;
  std::strong_ordering operator<=>(const Count& other) const {
    if (large_.size() != other.large_.size()) return large_.size() <=> other.large_.size();
    return large_.empty() ? small_ <=> other.small_ : large_ <=> other.large_;
  }

 private:
  std::uint64_t small_ = 0;  // The value, while large_ is empty.
  std::string large_;        // Its decimal digits, from 2^64 on.
};

}  // namespace quadrille
