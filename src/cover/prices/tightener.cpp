#include "cover/prices/tightener.hpp"

#include "cover/prices/coarse.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover::prices {
namespace {

class Tightener final : public Contender {
 public:
  Tightener(const Matrix& matrix, ContenderFactory search)
      : matrix_(matrix), make_search_(std::move(search)) {}

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override {
    if (!search_) return tighten(job, static_cast<bool>(visit));
    std::vector<Label> own;
    const Visitor without_fillers = [&](std::span<const Label> solution) {
      own.clear();
      std::ranges::remove_copy(solution, std::back_inserter(own), kFiller);
      return visit(own);
    };
    return search_->run(job, visit ? without_fillers : visit, slice);
  }

  [[nodiscard]] std::string strategy() const override { return "prices"; }
  [[nodiscard]] std::uint64_t bytes() const override { return search_ ? search_->bytes() : 0; }

  void add_remainders(std::vector<Remainder>& remainders) override {
    if (search_) search_->add_remainders(remainders);
  }

 private:
  Report tighten(const Job& job, bool is_listing) {
    const double work = tuning::kPricesStart.work_an_entry * static_cast<double>(matrix_.items.size());
    const Matrix linear = linear_form(matrix_);
    if (coarse_refutation(linear, make_clp_relaxation)) return {Status::finished, 0, work, 0, 0};
    tight_ = tightened(matrix_, linear, make_clp_relaxation);
    if (tight_) search_ = make_search_(*tight_, job, is_listing);
    return {tight_ ? Status::unfinished : Status::withdrawn, 0, work, 0, 0};
  }

  const Matrix& matrix_;
  ContenderFactory make_search_;
  std::optional<Matrix> tight_;
  std::unique_ptr<Contender> search_;
};

}  // namespace

std::unique_ptr<Contender> make_tightener(const Matrix& matrix, ContenderFactory search) {
  return std::make_unique<Tightener>(matrix, std::move(search));
}

}  // namespace quadrille::cover::prices
