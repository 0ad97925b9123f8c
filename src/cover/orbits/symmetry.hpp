// The symmetries of an exact-cover problem, found by Traces (McKay and Piperno, 2014) in the nauty library.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover::orbits {

/// Traces cannot be interrupted, so it is given no matrix with more entries than this.
inline constexpr std::size_t kMostEntries = 150'000;

struct Symmetries {
  /// The same for two problems exactly when renaming items, options and colours turns one into the other. It
  /// may differ between versions of nauty, so it is never stored.
  std::string form;
  /// For each option, the first that a symmetry maps it to.
  std::vector<std::uint32_t> orbit_of;
  bool any = false;  ///< Whether some symmetry moves an option.
};

/// False if this program was built or linked without nauty. Then nothing below may be used.
bool has_nauty();

/// Holds nauty's working memory, so it must live and die on the thread that uses it.
class SymmetryFinder {
 public:
  SymmetryFinder() = default;
  ~SymmetryFinder();
  SymmetryFinder(const SymmetryFinder&) = delete;
  SymmetryFinder& operator=(const SymmetryFinder&) = delete;

  Symmetries find(const Matrix& matrix);

 private:
  bool used_ = false;
};

}  // namespace quadrille::cover::orbits
