// The exact-cover engines, behind one interface.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "cover/matrix.hpp"
#include "cover/modifiers.hpp"
#include "support/instruction_set.hpp"
#include "support/job.hpp"

namespace quadrille::cover {

class Checkpoint;

/// Receives each solution's options, and returns false to stop the search. Empty when only counting.
using Visitor = std::function<bool(std::span<const Label>)>;

/// Keeps its working memory from one search to the next, so it serves one thread at a time.
class Searcher {
 public:
  virtual ~Searcher() = default;
  /// Throws Unsupported if this engine cannot do the job.
  virtual Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) = 0;

  /// What the last search ended with, as in `bitset+weighted`. Empty if the engine's name says all.
  [[nodiscard]] virtual std::string strategy() const { return {}; }

  /// From now on its counts, which must have no limit, go on from this and are saved to it. False if it
  /// cannot.
  virtual bool use_checkpoint(Checkpoint& /*checkpoint*/) { return false; }
};

using SearcherFactory = std::function<std::unique_ptr<Searcher>()>;

std::unique_ptr<Searcher> make_textbook();

}  // namespace quadrille::cover
