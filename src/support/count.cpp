#include "quadrille/count.hpp"

#include <charconv>
#include <limits>
#include <stdexcept>

#include "support/big.hpp"

namespace quadrille {

Count Count::parse(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw std::invalid_argument("a count is written in decimal digits");
  }
  Count count;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), count.small_).ec != std::errc()) {
    count.large_ = digits.substr(digits.find_first_not_of('0'));
  }
  return count;
}

std::string Count::to_string() const { return large_.empty() ? std::to_string(small_) : large_; }

Count& Count::operator+=(const Count& other) {
  const std::uint64_t room = std::numeric_limits<std::uint64_t>::max() - small_;
  if (large_.empty() && other.large_.empty() && other.small_ <= room) {
    small_ += other.small_;
  } else {
    *this = to_count(Big(to_string()) + Big(other.to_string()));
  }
  return *this;
}

}  // namespace quadrille
