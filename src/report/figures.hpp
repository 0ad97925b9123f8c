// Numbers as people read them.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <string>

namespace quadrille::report {

/// As in 1,234,567.
inline std::string grouped(std::string digits) {
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

inline std::string grouped(std::uint64_t number) { return grouped(std::to_string(number)); }

/// Three significant digits, or more before the point.
inline std::string rounded(double number) {
  if (number >= 99.95) return grouped(std::llround(number));
  return fmt::format("{:.{}f}", number,
                     number == 0 ? 0 : 2 - static_cast<int>(std::floor(std::log10(number))));
}

/// In the unit that suits it.
inline std::string duration(double microseconds) {
  if (microseconds < 1e3) return rounded(microseconds) + " microseconds";
  return microseconds < 1e6 ? rounded(microseconds / 1e3) + " ms" : rounded(microseconds / 1e6) + " s";
}

}  // namespace quadrille::report
