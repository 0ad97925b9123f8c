// A number with the precision of a double and no limit on its size.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace quadrille::cover {

/// Its value is `mantissa` times 2 to the `exponent`. It is never negative.
struct Magnitude {
  double mantissa = 0;
  std::int64_t exponent = 0;

  /// With a mantissa from 1 to 2, unless that is 0.
  [[nodiscard]] Magnitude normalised() const {
    if (mantissa == 0) return {};
    const int shift = std::ilogb(mantissa);
    return {std::ldexp(mantissa, -shift), exponent + shift};
  }

  /// In units of 2 to this power.
  [[nodiscard]] double in_units(std::int64_t power) const {
    return std::ldexp(mantissa, static_cast<int>(std::clamp<std::int64_t>(exponent - power, -2000, 900)));
  }

  friend Magnitude operator*(Magnitude a, Magnitude b) {
    return Magnitude{a.mantissa * b.mantissa, a.exponent + b.exponent}.normalised();
  }

  friend bool operator<(Magnitude a, Magnitude b) { return a.in_units(b.exponent) < b.mantissa; }
};

}  // namespace quadrille::cover
