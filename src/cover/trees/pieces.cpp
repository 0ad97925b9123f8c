#include "cover/trees/pieces.hpp"

#include <utility>

#include "cover/fingerprint.hpp"
#include "cover/trees/tree_search.hpp"
#include "cover/tuning.hpp"

namespace quadrille::cover {
namespace {

/// Its solutions are in the unit of ways.
class PieceSearcher final : public PartSearcher {
 public:
  PieceSearcher(const Columns& columns, std::span<const Piece> pieces, const WalkerFactory& make_walker,
                std::uint64_t bytes)
      : columns_(columns), pieces_(pieces), make_walker_(make_walker), bytes_(bytes) {}

  Report search(std::size_t part, const Job& job, const Visitor& /*visit*/) override {
    if (!search_) {
      matrix_ = Residue(columns_, pieces_[part].residue).to_matrix();
      search_.emplace(make_walker_(matrix_, bytes_), bytes_, Spreading::in_order, job);
      reported_ = 0;
    }
    Report report = search_->run(job, {}, {1 + (job.patience * tuning::kWorkOfAResidueStep)});
    reported_ += report.solutions;
    report.solutions *= pieces_[part].ways;
    share_done_ = search_->share_done();
    if (report.status == Status::finished) search_.reset();
    return report;
  }

  [[nodiscard]] double share_done() const override { return share_done_; }

  void add_rest(std::size_t part, const Columns& /*columns*/, Remainder& remainder) override {
    const Piece& whole = pieces_[part];
    const Remainder rest = search_ ? search_->remainder() : Remainder{};
    // The two differ where threads have run ahead, or where the search has begun again.
    remainder.found += rest.found * whole.ways;
    remainder.found -= reported_ * whole.ways;
    for (const Piece& piece : rest.pieces)
      remainder.pieces.push_back({within(whole.residue, piece.residue), whole.ways, whole.size * piece.size});
  }

 private:
  /// A residue of this piece's matrix, as one of the whole.
  [[nodiscard]] PackedResidue within(const PackedResidue& outer, const PackedResidue& inner) const {
    PackedResidue residue = outer;
    for (OptionIndex option = 0; option < matrix_.option_count(); ++option)
      residue.live[matrix_.labels[option]] = inner.live[option];
    for (const OptionIndex option : inner.chosen) residue.chosen.push_back(matrix_.labels[option]);
    return residue;
  }

  const Columns& columns_;
  std::span<const Piece> pieces_;
  const WalkerFactory& make_walker_;
  std::uint64_t bytes_;
  Matrix matrix_;
  std::optional<TreeSearch> search_;
  Count reported_;
  double share_done_ = 0;
};

}  // namespace

PieceSearch::PieceSearch(const Matrix& matrix, Remainder remainder, WalkerFactory make_walker,
                         std::uint64_t bytes)
    : columns_(matrix),
      remainder_(std::move(remainder)),
      make_walker_(std::move(make_walker)),
      most_bytes_(bytes) {}

Report PieceSearch::run(const Job& job, const Visitor& /*visit*/, TimeSlice slice) {
  if (!search_) {
    std::vector<double> sizes;
    for (const Piece& piece : remainder_.pieces) sizes.push_back(std::clamp(piece.size, 1e-200, 1e100));
    const std::uint64_t bytes = most_bytes_ / (job.cores != nullptr ? job.cores->count() : 1);
    const auto make = [this, bytes] {
      return std::make_unique<PieceSearcher>(columns_, remainder_.pieces, make_walker_, bytes);
    };
    search_.emplace(std::move(sizes), make, kUnlimited);
  }
  Job unlimited = job;  // The parts count in the unit of ways.
  unlimited.limit = kUnlimited;
  unlimited.progress = nullptr;
  Report report = search_->run(unlimited, {}, {slice.work});
  remainder_.found += report.solutions;
  remainder_.work += report.work;
  const Count solutions = remainder_.found / remainder_.one_way;
  report.solutions = solutions - std::exchange(reported_, solutions);
  report.work_left = remainder_.work * (1 - share_done()) / std::max(share_done(), 1e-100);
  job.report(share_done());
  return report;
}

double PieceSearch::share_done() const {
  return remainder_.share_done + ((1 - remainder_.share_done) * (search_ ? search_->share_done() : 0));
}

void PieceSearch::add_remainders(std::vector<Remainder>& remainders) {
  Remainder rest{.problem = fingerprint_of(columns_.matrix),
                 .rule = remainder_.rule,
                 .work = remainder_.work,
                 .share_done = share_done(),
                 .found = remainder_.found,
                 .one_way = remainder_.one_way};
  const std::size_t begun = search_ ? search_->add_open_parts(columns_, rest) : 0;
  std::ranges::copy(std::span(remainder_.pieces).subspan(begun), std::back_inserter(rest.pieces));
  remainders.push_back(std::move(rest));
}

WalkerFactory best_walkers(const Modifiers& rule, InstructionSet set) {
  return [rule, set](const Matrix& matrix, std::uint64_t bytes) {
    return best_walker(matrix, rule, set, /*is_listing=*/false, bytes);
  };
}

}  // namespace quadrille::cover
