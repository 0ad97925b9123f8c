// The *linear relaxation* lets each option be chosen in part. It works in floating point, so all that it says
// is a hint.
#pragma once

#include <cmath>
#include <functional>
#include <memory>
#include <string>

#include "cover/residue.hpp"

namespace quadrille::cover::prices {

/// So much work takes a fraction of a second, after which a caller should look at the clock.
inline constexpr double kWorkOfAStep = 4e8;

struct Programme {
  /// In linear form, though an option may have an item several times in a row. It must outlive the
  /// relaxation.
  const Matrix& linear;
  std::vector<double> costs;  ///< For each option.
  /// An item may fall short of its lower bound at this cost for each use, so that there is always an optimum.
  double penalty;
  bool is_for_prices;  ///< Nothing else will be wanted, so options can join as they prove cheap.
  bool may_repeat;     ///< An option may be chosen more than once.
};

class Relaxation {
 public:
  using Basis = std::vector<unsigned char>;

  virtual ~Relaxation() = default;

  /// Goes on for about so much work. True at the optimum, or once the cost is sure to pass `cutoff`.
  virtual bool solve(double work, double cutoff = HUGE_VAL) = 0;
  /// Since it was made, roughly in processor cycles.
  [[nodiscard]] virtual double work() const = 0;
  [[nodiscard]] virtual double cost() const = 0;
  [[nodiscard]] virtual std::span<const double> prices() const = 0;
  /// Widens every item's bounds by this much, which charges the prices for their size.
  virtual void loosen(double slack) = 0;

  // The rest is only for a programme that is not for prices alone.

  /// How much of each option is chosen.
  [[nodiscard]] virtual std::span<const double> shares() const = 0;
  virtual void restrict_to(const PackedResidue& residue) = 0;
  /// Where the method stands, to start from there again.
  [[nodiscard]] virtual Basis basis() const = 0;
  virtual void start_from(const Basis& basis) = 0;
};

/// May return null, for none.
using RelaxationFactory = std::function<std::unique_ptr<Relaxation>(Programme)>;

/// By COIN-OR Clp. Null if that was absent from the build, or cannot be loaded.
std::unique_ptr<Relaxation> make_clp_relaxation(Programme programme);
/// Empty if Clp is there.
std::string why_no_clp();

}  // namespace quadrille::cover::prices
