#include "cover/automatic/scheduler.hpp"

#include <utility>

#include "cover/tuning.hpp"
#include "support/meter.hpp"

namespace quadrille::cover {

Scheduler::Scheduler(std::vector<Entry> entries, const Job& job, std::uint32_t solution_length, Turns turns)
    : turns_(turns),
      shown_(job.patience * std::min(static_cast<double>(job.memory()) / 16, tuning::kBytesShown),
             solution_length) {
  for (Entry& entry : entries) {
    shares_.add(entry.share, entry.rule.has_value(), entry.earlier ? entry.earlier->work : 0);
    const double first_step = entry.earlier ? 0 : job.patience * entry.first_step;
    const double head_start = job.patience * (entry.earlier ? tuning::kResumedHeadStart : entry.head_start);
    rows_.push_back({.entry = std::move(entry), .credit = head_start, .next_step = first_step});
  }
}

Report Scheduler::run(const Job& job, const Visitor& visit, TimeSlice slice) {
  const Meter meter(job);
  Report total = empty_report();
  bool is_stopped = false;
  const Visitor show = [&](std::span<const Label> solution) {
    if (is_stopped || !shown_.is_new(solution)) return !is_stopped;
    if (known_ == 0) first_solution_.assign(solution.begin(), solution.end());
    known_ += 1;
    is_stopped = !visit(solution);
    return !is_stopped;
  };
  do {
    std::vector<Turn> round = next_round(slice.work - total.work, job);
    total += run_round(round, less(meter.remaining(), total.nodes, total.solutions), visit ? show : visit);
    if (total.status != Status::unfinished || is_stopped || is_spent(job, total) || meter.expired()) break;

    shares_.choose_leader();
    update_standings();
    const std::size_t leader = shares_.leader();
    if (rows_[leader].contender) strategy_ = rows_[leader].contender->strategy();
    job.announce("searching by " + strategy_);
    total.work_left.reset();
    if (!std::isfinite(shares_.work_left(leader))) continue;
    total.work_left = shares_.work_left(leader) / shares_.fractions()[leader];
    job.report(shares_.share_done(leader));
  } while (!slice.is_used_up_by(total));
  return total;
}

void Scheduler::update_standings() {
  if (standings_.solution.empty()) std::ranges::sort(standings_.solution = first_solution_);
  if (const std::optional<std::size_t> best = shares_.best_tree()) {
    standings_.best_rule = rows_[*best].entry.rule.value_or(Modifiers{});
    standings_.best_rule_work = shares_.whole_work(*best);
  }
}

/// The leader's turn comes first, and then the longest, so that the cores end together.
std::vector<Scheduler::Turn> Scheduler::next_round(double most_work, const Job& job) {
  const double smallest = 1 + (job.patience * tuning::kSmallestRound);
  const std::vector<double> fractions = shares_.fractions();
  std::vector<Turn> round;
  while (round.empty()) {
    const double size =
        std::max(smallest, std::min({tuning::kRoundGrowth * work_given_, tuning::kLargestRound, most_work}));
    work_given_ += size;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
      Row& row = rows_[index];
      row.credit += size * fractions[index];
      if (fractions[index] != 0 &&
          row.credit >= std::max(row.next_step, job.patience * tuning::kSmallestTurn))
        round.push_back({index});
    }
  }
  std::ranges::stable_sort(round, std::greater(), [&](const Turn& turn) {
    return turn.row == shares_.leader() ? HUGE_VAL : rows_[turn.row].credit;
  });
  return round;
}

/// Only the first turn shows its solutions at once. A turn that ends the job cancels those after it.
void Scheduler::take_turns(std::vector<Turn>& round, const Job& job, const Visitor& show) {
  const Meter meter(job);
  const Count limit = known_ + job.limit;
  const std::uint64_t free_bytes = job.memory() - std::min(job.memory(), bytes());
  std::atomic<std::uint64_t> nodes = 0;
  std::vector<std::atomic<bool>> cancelled(round.size());
  const bool may_overlap = turns_ == Turns::at_once && job.budget.max_nodes == kUnlimited;
  parallel_for(may_overlap ? job.cores : nullptr, round.size(), [&]() -> Worker {
    return [&](std::size_t index) {
      Turn& turn = round[index];
      Row& row = rows_[turn.row];
      Job own = less(meter.remaining(), nodes);
      if (job.limit != kUnlimited) own.limit = (limit - row.found).to_uint64().value_or(kUnlimited);
      own.memory_share = 1 + free_bytes + (row.contender ? row.contender->bytes() : 0);
      own.progress = nullptr;
      own.activity = nullptr;
      if (index != 0) own.cancel = &cancelled[index];
      const Visitor hold = [&](std::span<const Label> solution) {
        turn.solutions.emplace_back(solution.begin(), solution.end());
        return true;
      };
      const Report& report = turn.report.emplace(take_turn(row, own, show && index != 0 ? hold : show));
      nodes += report.nodes;
      const bool ends_job = report.status == Status::finished || is_spent(own, report) || meter.expired();
      for (std::size_t later = index + 1; ends_job && later < round.size(); ++later) cancelled[later] = true;
      return !ends_job;
    };
  });
}

Report Scheduler::take_turn(Row& row, const Job& job, const Visitor& visit) {
  // What the visitor throws is not the contender's failure, so it ends the job.
  bool is_visiting = false;
  const Visitor watched = [&](std::span<const Label> solution) {
    is_visiting = true;
    const bool goes_on = visit(solution);
    is_visiting = false;
    return goes_on;
  };
  // To go on without a remainder that does not fit would lose it at the next save.
  const bool is_resuming = row.entry.earlier != nullptr;
  const auto may_withdraw = [&] {
    return !is_visiting && !is_resuming && &row != rows_.data() && shares_.contenders_left() > 1;
  };
  try {
    if (!row.contender) row.contender = std::exchange(row.entry.make, nullptr)(job, standings_);
    row.entry.earlier.reset();
    Report report =
        row.contender->run(job, visit ? watched : visit, {row.credit, visit ? shown_.room() : kUnlimited});
    if (row.entry.goes_on_with(row.found + report.solutions)) return report;
    report.status = Status::withdrawn;
    report.solutions = 0;
    return report;
  } catch (const OutOfMemory&) {
    if (!may_withdraw()) throw;
  } catch (const std::bad_alloc&) {
    if (!may_withdraw()) throw;
  }
  return {.status = Status::withdrawn, .guesses = 0};
}

Report Scheduler::run_round(std::vector<Turn>& round, const Job& job, const Visitor& visit) {
  const Count known_before = known_;
  const Count limit = known_ + job.limit;
  const auto is_at_limit = [&] { return job.limit != kUnlimited && known_ >= limit; };
  bool is_stopped = false;
  const Visitor show = [&](std::span<const Label> solution) {
    is_stopped = is_stopped || !visit(solution) || is_at_limit();
    return !is_stopped;
  };
  take_turns(round, job, visit ? show : visit);

  Report total = empty_report();
  std::optional<std::size_t> finder;  // Of the solutions that filled the room.
  for (const Turn& turn : round) {
    if (!turn.report) break;
    const Report& report = *turn.report;
    Row& row = rows_[turn.row];
    for (const std::vector<Label>& solution : turn.solutions) show(solution);
    total += report;
    row.credit -= report.work;
    row.next_step = report.next_step;
    row.found += report.solutions;
    if (!visit) known_ = std::max(known_, row.found);
    shares_.note(turn.row, report, job.limit == kUnlimited ? HUGE_VAL : limit.to_double());
    if (total.status == Status::finished || is_stopped || is_at_limit()) {
      strategy_ = row.contender ? row.contender->strategy() : strategy_;
      total.solutions = known_ - known_before;
      return total;
    }
    if (total.status == Status::withdrawn) withdraw(turn.row);
    if (!finder && shown_.is_full() && row.contender && row.entry.most_solutions == kUnlimited)
      finder = turn.row;
  }
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (!rows_[index].entry.goes_on_with(known_)) withdraw(index);
  }
  if (finder) keep_only(*finder);
  total.status = shares_.contenders_left() == 0 ? Status::withdrawn : Status::unfinished;
  total.solutions = known_ - known_before;
  total.next_step = 0;
  return total;
}

/// For when no more solutions can be remembered, so that two contenders could show the same one.
void Scheduler::keep_only(std::size_t row) {
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    if (index != row) withdraw(index);
  }
  shown_.close((known_ - rows_[row].found).to_uint64().value_or(0));
}

void Scheduler::withdraw(std::size_t row) {
  rows_[row].contender.reset();
  rows_[row].entry.earlier.reset();
  shares_.withdraw(row);
}

void Scheduler::add_remainders(std::vector<Remainder>& remainders) {
  for (std::size_t index = 0; index < rows_.size(); ++index) {
    const Row& row = rows_[index];
    if (row.entry.earlier) remainders.push_back(*row.entry.earlier);
    if (row.contender && (index == shares_.leader() || index == shares_.busiest()))
      row.contender->add_remainders(remainders);
  }
}

std::uint64_t Scheduler::bytes() const {
  std::uint64_t sum = 0;
  for (const Row& row : rows_) sum += row.contender ? row.contender->bytes() : 0;
  return sum;
}

}  // namespace quadrille::cover
