#include "cover/sat/sat.hpp"

#include <algorithm>
#include <limits>

#include "cover/tuning.hpp"
#include "support/meter.hpp"

#if QUADRILLE_HAS_CADICAL
#include <cadical.hpp>

namespace quadrille::cover {
namespace {

constexpr double kMaxClauses = 2e7;
constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

/// Applies the clock and the interrupt to CaDiCaL, and counts its conflicts by the clauses that it learns.
class Supervisor final : public CaDiCaL::Terminator, public CaDiCaL::Learner {
 public:
  void start(const Job& job) {
    meter_ = Meter(job);
    conflicts_ = 0;
  }

  bool terminate() override { return meter_.expired().has_value(); }
  bool learning(int /*size*/) override {
    ++conflicts_;
    return false;
  }
  void learn(int /*literal*/) override {}

  [[nodiscard]] std::uint64_t conflicts() const { return conflicts_; }

 private:
  Meter meter_{Job{}};
  std::uint64_t conflicts_ = 0;
};

void declare_variables(auto& solver, int count) {
  if constexpr (requires { solver.resize(count); }) {
    solver.resize(count);
  } else {
    solver.reserve(count);  // Its name in CaDiCaL 1.5.
  }
}

class Sat final : public Contender {
 public:
  explicit Sat(const Matrix& matrix) : matrix_(matrix), size_(cnf_size(matrix)) {
    if (size_.clauses > kMaxClauses)
      throw Unsupported("the problem is too large for engine 'sat'; 'dlx' can do it");
  }

  /// Nothing foretells when it will end, so it makes no estimate.
  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override {
    supervisor_.start(job);
    const double set_up = solver_ ? 0 : tuning::kSatWorkAClause * size_.clauses;
    if (!solver_ && !encode()) return {};
    const double conflict = tuning::kSatWorkAConflict + (tuning::kSatWorkAVariable * size_.variables);
    Report report{.work = set_up, .next_step = tuning::kFewestConflictsATurn * conflict};
    for (std::uint64_t found = 0; !supervisor_.terminate();) {
      const double allowed =
          std::min(static_cast<double>(job.budget.max_nodes - report.nodes),
                   std::max((slice.work - report.work) / conflict, tuning::kFewestConflictsATurn));
      if (allowed <= std::numeric_limits<int>::max()) solver_->limit("conflicts", static_cast<int>(allowed));
      const int answer = solver_->solve();
      // A forbidden solution is charged as a conflict, so that a budget also ends an easy enumeration.
      report.solutions = found += answer == kSatisfiable ? 1 : 0;
      report.nodes = supervisor_.conflicts() + found;
      report.work = set_up + (conflict * static_cast<double>(report.nodes + 1));
      if (answer == kUnsatisfiable) report.status = Status::finished;
      if (answer != kSatisfiable) break;
      const std::vector<Label> solution = take_solution(matrix_, *solver_);
      if ((visit && !visit(solution)) || is_spent(job, report) || slice.is_used_up_by(report)) break;
    }
    return report;
  }

  [[nodiscard]] std::string strategy() const override { return "sat"; }
  [[nodiscard]] std::uint64_t bytes() const override {
    return static_cast<std::uint64_t>(tuning::kSatBytesAClause * size_.clauses);
  }

 private:
  /// False if the time runs out first.
  bool encode() {
    constexpr std::size_t kLiteralsBetweenChecks = 1U << 14U;
    const std::optional<Cnf> cnf = to_cnf(matrix_, [this] { return supervisor_.terminate(); });
    if (!cnf) return false;
    auto solver = std::make_unique<CaDiCaL::Solver>();
    solver->set("quiet", 1);
    solver->connect_terminator(&supervisor_);
    solver->connect_learner(&supervisor_);
    declare_variables(*solver, cnf->variables);
    for (std::size_t index = 0; index < cnf->literals.size(); ++index) {
      if (index % kLiteralsBetweenChecks == 0 && supervisor_.terminate()) return false;
      solver->add(cnf->literals[index]);
    }
    solver_ = std::move(solver);
    return true;
  }

  /// Reads the model, and forbids it.
  static std::vector<Label> take_solution(const Matrix& matrix, CaDiCaL::Solver& solver) {
    const bool can_extend = !matrix.is_plain();  // With loose bounds, one solution may contain another.
    std::vector<Label> solution;
    std::vector<int> something_differs;
    for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
      const int variable = static_cast<int>(option) + 1;
      if (solver.val(variable) > 0) {
        solution.push_back(matrix.labels[option]);
        something_differs.push_back(-variable);
      } else if (can_extend) {
        something_differs.push_back(variable);
      }
    }
    for (const int literal : something_differs) solver.add(literal);
    solver.add(0);
    return solution;
  }

  const Matrix& matrix_;
  CnfSize size_;
  Supervisor supervisor_;
  std::unique_ptr<CaDiCaL::Solver> solver_;
};

}  // namespace

bool has_sat() { return true; }

std::unique_ptr<Contender> make_sat(const Matrix& matrix) { return std::make_unique<Sat>(matrix); }

}  // namespace quadrille::cover

#else

namespace quadrille::cover {

bool has_sat() { return false; }

std::unique_ptr<Contender> make_sat(const Matrix& /*matrix*/) {
  throw Unsupported("this build has no CaDiCaL");
}

}  // namespace quadrille::cover

#endif
