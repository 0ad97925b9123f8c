#include "quadrille/count.hpp"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <ranges>
#include <stdexcept>

#include "support/big.hpp"

namespace quadrille {

Count Count::parse(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw std::invalid_argument("a count is written in decimal digits");
  }
  digits.remove_prefix(
      std::min(digits.find_first_not_of('0'), digits.size() - 1));  // Or they would be octal.
  return to_count(Big(std::string(digits)));
}

std::string Count::to_string() const { return large_.empty() ? std::to_string(small_) : to_big(*this).str(); }

Count Count::from_words(std::span<const std::uint64_t> words) {
  while (!words.empty() && words.back() == 0) words = words.first(words.size() - 1);
  Count count(words.size() == 1 ? words[0] : 0);
  if (words.size() > 1) count.large_.assign(words.begin(), words.end());
  return count;
}

double Count::to_double() const {
  double value = 0;
  for (const std::uint64_t word : std::views::reverse(words()))
    value = std::ldexp(value, 64) + static_cast<double>(word);
  return value;
}

Count& Count::operator+=(const Count& other) {
  if (large_.empty() && other.large_.empty() && other.small_ <= ~small_) return *this = small_ + other.small_;
  return *this = to_count(to_big(*this) + to_big(other));
}

Count& Count::operator-=(const Count& other) {
  if (*this < other) throw std::domain_error("a count cannot be negative");
  return *this = large_.empty() ? small_ - other.small_ : to_count(to_big(*this) - to_big(other));
}

Count& Count::operator*=(const Count& other) {
  std::uint64_t product = 0;
  if (large_.empty() && other.large_.empty() && !__builtin_mul_overflow(small_, other.small_, &product))
    return *this = product;
  return *this = to_count(to_big(*this) * to_big(other));
}

Count& Count::operator/=(const Count& divisor) {
  if (divisor == 0) throw std::domain_error("a count cannot be divided by zero");
  return *this = to_count(to_big(*this) / to_big(divisor));
}

Count& Count::operator%=(const Count& divisor) { return *this -= *this / divisor * divisor; }

std::strong_ordering Count::compare_words(const Count& other) const {
  if (large_.size() != other.large_.size()) return large_.size() <=> other.large_.size();
  return std::lexicographical_compare_three_way(large_.rbegin(), large_.rend(), other.large_.rbegin(),
                                                other.large_.rend());
}

std::ostream& operator<<(std::ostream& stream, const Count& count) { return stream << count.to_string(); }

}  // namespace quadrille
