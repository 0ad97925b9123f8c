#include "cover/prices/refuter.hpp"

#include "cover/prices/weights.hpp"

namespace quadrille::cover::prices {
namespace {

class Refuter final : public Contender {
 public:
  explicit Refuter(const Matrix& matrix) : linear_(linear_form(matrix)) {}

  Report run(const Job& /*job*/, const Visitor& /*visit*/, TimeSlice slice) override {
    Report report = empty_report();
    report.status = Status::withdrawn;
    if (!relaxation_) return report;
    const double before = relaxation_->work();
    if (!relaxation_->solve(std::min(slice.work, kWorkOfAStep))) {
      report.status = Status::unfinished;
    } else if (weights_from(linear_, relaxation_->prices())) {
      report.status = Status::finished;
    }
    report.work = relaxation_->work() - before;
    return report;
  }

  [[nodiscard]] std::string strategy() const override { return "prices"; }
  [[nodiscard]] std::uint64_t bytes() const override { return bytes_of_refuter(linear_); }

 private:
  Matrix linear_;
  std::unique_ptr<Relaxation> relaxation_ = make_clp_relaxation(least_shortfall(linear_));
};

}  // namespace

std::unique_ptr<Contender> make_refuter(const Matrix& matrix) { return std::make_unique<Refuter>(matrix); }

}  // namespace quadrille::cover::prices
