// Picks a solver by trying them, since nothing in a matrix tells how hard it is.
//
//   1. A short search settles most problems, and shows whether solutions are scarce.
//   2. If they are, and the tree may be endless, SAT and search take turns on growing budgets.
//   3. A count tries remembering subproblems, for a small fraction of what searching would cost.
//   4. Whatever is left is searched on all cores.
//
// The budgets are in nodes, not seconds, so the same problem takes the same path on every machine.

#include <algorithm>
#include <set>

#include "cover/estimate.hpp"
#include "cover/parallel.hpp"
#include "cover/solver.hpp"
#include "support/attempts.hpp"

namespace quadrille::cover {
namespace {

constexpr std::uint64_t kShortSearch = 30'000;
constexpr std::uint64_t kFirstSatConflicts = 100'000;
constexpr std::uint64_t kScarce = 200;  // Solutions. SAT lists more than this too slowly.
constexpr double kEndlessTree = 1e8;    // Nodes.
constexpr double kMemoNodeCost = 200;   // About twenty searched nodes, and memo gets a tenth of the time.
/// Primary items. Probes of a deeper tree die near its top, and can miss its size by many orders of
/// magnitude.
constexpr std::uint32_t kShallowTree = 200;

std::uint64_t saturate(double nodes) { return nodes < 1e18 ? static_cast<std::uint64_t>(nodes) : kUnlimited; }

/// Every attempt starts afresh. This passes on only the solutions that no earlier attempt has shown.
class Novelties {
 public:
  explicit Novelties(const Visitor& visit) : visit_(visit) {}

  /// No attempt follows, so there is no need to remember more.
  void stop_remembering() { remembering_ = false; }

  Visitor visitor(std::uint64_t limit) {
    if (!visit_) return {};
    return [this, limit](std::span<const Label> solution) {
      std::vector<Label> key(solution.begin(), solution.end());
      std::ranges::sort(key);
      if (remembering_ ? !seen_.insert(std::move(key)).second : seen_.contains(key)) return true;
      ++shown_;
      stopped_ = !visit_(solution) || shown_ >= limit;
      return !stopped_;
    };
  }

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] std::uint64_t shown() const { return shown_; }

 private:
  const Visitor& visit_;
  std::set<std::vector<Label>> seen_;
  std::uint64_t shown_ = 0;
  bool remembering_ = true;
  bool stopped_ = false;
};

class Automatic final : public Solver {
 public:
  explicit Automatic(InstructionSet set) : set_(set), bitset_(make_parallel(make_bitset(set))) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    Attempts attempts(job);
    Novelties novelties(visit);
    climb(matrix, job, !visit, attempts, novelties);
    Tally tally = attempts.tally();
    if (visit) tally.solutions = novelties.shown();
    return tally;
  }

 private:
  void climb(const Matrix& matrix, const Job& job, bool counting, Attempts& attempts, Novelties& novelties) {
    const Visitor visit = novelties.visitor(job.limit);
    Solver& search = bitset_suits(matrix) ? *bitset_ : *dlx_;
    bool plentiful = false;
    // Returns true when the job is over. An attempt with a cap ends early if solutions prove plentiful.
    const auto attempt = [&](Solver& solver, std::uint64_t nodes, std::uint64_t cap = kUnlimited) {
      return attempts.attempt(nodes, [&](Job limited) {
        limited.limit = std::min(job.limit, cap);
        Tally tally = solver.search(matrix, limited, visit);
        if (tally.ending == Ending::limit && cap < job.limit && !novelties.stopped()) {
          plentiful = true;
          tally.ending = Ending::budget;
        }
        return tally;
      });
    };

    const std::uint64_t short_search = kShortSearch + (4 * std::uint64_t{matrix.primary_count()});
    if (attempt(search, short_search, counting ? kUnlimited : kScarce)) return;
    plentiful = plentiful || attempts.tally().solutions.to_uint64() >= kScarce;

    const double tree = estimate_nodes(matrix);
    const bool may_be_endless = tree > kEndlessTree || matrix.primary_count() > kShallowTree;
    if (!plentiful && may_be_endless && sat_can_do(matrix)) {
      for (double scale = 1; !plentiful; scale *= 8) {
        if (attempt(*make_sat(), saturate(scale * kFirstSatConflicts), kScarce)) return;
        if (!plentiful && attempt(search, saturate(scale * 20 * kFirstSatConflicts), kScarce)) return;
      }
    }
    if (counting && attempt(*make_memo(set_), saturate(tree / kMemoNodeCost))) return;
    novelties.stop_remembering();
    attempt(search, kUnlimited);
  }

  InstructionSet set_;
  std::unique_ptr<Solver> bitset_;
  std::unique_ptr<Solver> dlx_ = make_parallel(make_dlx());
};

}  // namespace

std::unique_ptr<Solver> make_automatic(InstructionSet set) { return std::make_unique<Automatic>(set); }

}  // namespace quadrille::cover
