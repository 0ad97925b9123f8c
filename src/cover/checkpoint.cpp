#include "cover/checkpoint.hpp"

#include "cover/fingerprint.hpp"

namespace quadrille::cover {
namespace {

constexpr double kWorkBetweenChecks = 1e9;
constexpr double kLeastSecondsBetweenSaves = 2;
constexpr double kMostShareOfSaving = 0.025;

bool fits(const Piece& piece, const Matrix& matrix) {
  const auto exists = [&](OptionIndex option) { return option < matrix.option_count(); };
  return piece.residue.live.size() == matrix.option_count() &&
         std::ranges::all_of(piece.residue.chosen, exists);
}

}  // namespace

/// Cuts a contender's turns short, and saves between them.
class Checkpoint::Saver final : public Contender {
 public:
  Saver(Checkpoint& checkpoint, Contender& contender) : checkpoint_(checkpoint), contender_(contender) {}

  Report run(const Job& job, const Visitor& visit, TimeSlice /*slice*/) override {
    Report report = contender_.run(job, visit, {1 + (job.patience * kWorkBetweenChecks)});
    if (report.status == Status::unfinished && checkpoint_.is_due(job)) checkpoint_.save(&contender_);
    return report;
  }

  [[nodiscard]] std::string strategy() const override { return contender_.strategy(); }

 private:
  Checkpoint& checkpoint_;
  Contender& contender_;
};

std::shared_ptr<Remainder> Checkpoint::take(const Matrix& matrix, Method method) {
  const auto found = std::ranges::find_if(saved_.remainders, [&](const Remainder& remainder) {
    return remainder.method == method && remainder.problem == fingerprint_of(matrix) &&
           std::ranges::all_of(remainder.pieces, [&](const Piece& piece) { return fits(piece, matrix); });
  });
  if (found == saved_.remainders.end()) return nullptr;
  auto taken = std::make_shared<Remainder>(std::move(*found));
  saved_.remainders.erase(found);
  return taken;
}

Tally Checkpoint::count(const Matrix& matrix, Contender& contender, const Job& job,
                        std::uint64_t* nodes_spent) {
  const std::uint64_t problem = fingerprint_of(matrix);
  if (const auto known = saved_.counts.find(problem); known != saved_.counts.end())
    return {known->second, Ending::finished, 0, 0};
  Saver saver(*this, contender);
  Tally tally = run_to_end(saver, job, {}, nodes_spent);
  if (tally.ending != Ending::finished) {
    save(&contender);
    return tally;
  }
  saved_.counts.emplace(problem, tally.solutions);
  std::erase_if(saved_.remainders, [&](const Remainder& remainder) { return remainder.problem == problem; });
  if (is_due(job)) save(nullptr);
  return tally;
}

bool Checkpoint::is_due(const Job& job) const {
  return since_saving_.seconds() >=
         job.patience * std::max(kLeastSecondsBetweenSaves, seconds_to_save_ / kMostShareOfSaving);
}

void Checkpoint::save(Contender* contender) {
  const Stopwatch saving;
  const std::size_t untaken = saved_.remainders.size();
  if (contender != nullptr) contender->add_remainders(saved_.remainders);
  write_(saved_);
  saved_.remainders.resize(untaken);
  seconds_to_save_ = saving.seconds();
  since_saving_ = {};
}

}  // namespace quadrille::cover
