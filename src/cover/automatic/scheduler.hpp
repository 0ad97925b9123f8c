// Shares one job among contenders, since nothing in a matrix tells which will be quickest.
//
// The work goes in rounds of growing size, and shares.hpp says how a round is divided. A contender saves its
// part up until that is worth a turn, and what it overspends is taken from its later parts. Whichever
// finishes first ends the job.
//
// The turns of a round do not see each other, and their results are taken up in a fixed order. So they can
// run on different cores without changing what is found.
#pragma once

#include "cover/automatic/shares.hpp"
#include "cover/solutions/shown_solutions.hpp"

namespace quadrille::cover {

/// A contender's place in a contest.
struct Entry {
  std::string_view engine;  ///< The one that `--engine` calls by this name has this contender.
  /// Its weight when a round is divided. With none, it works only when all the others have withdrawn.
  double share;
  double first_step = 0;                      ///< The least work that its first turn takes.
  double head_start = 0;                      ///< Work that it is given before the first round.
  std::uint64_t most_solutions = kUnlimited;  ///< It is withdrawn once more are known.
  std::optional<Modifiers> rule = {};         ///< If it is a tree search.
  /// What it goes on from, if anything. `make` may empty it.
  std::shared_ptr<Remainder> earlier = nullptr;
  /// Is called before its first turn. The standings outlive the contender.
  std::function<std::unique_ptr<Contender>(const Job&, const Standings&)> make;

  [[nodiscard]] bool goes_on_with(const Count& solutions) const {
    return most_solutions == kUnlimited || solutions <= most_solutions;
  }
};

/// Contenders that share anything but the standings must take their turns one at a time.
enum class Turns : std::uint8_t { at_once, one_at_a_time };

/// It is itself a contender, which withdraws when all of its own have.
class Scheduler final : public Contender {
 public:
  /// The first entry leads at first, and if it runs out of memory, so does the job. `solution_length` is
  /// about the options of a solution.
  Scheduler(std::vector<Entry> entries, const Job& job, std::uint32_t solution_length = 0,
            Turns turns = Turns::at_once);
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  Report run(const Job& job, const Visitor& visit, TimeSlice slice) override;
  /// The winner's, or until then the leader's.
  [[nodiscard]] std::string strategy() const override { return strategy_; }
  [[nodiscard]] std::uint64_t bytes() const override;
  /// Those of the leader, and of the contender that has done most.
  void add_remainders(std::vector<Remainder>& remainders) override;

 private:
  struct Row {
    Entry entry;
    std::unique_ptr<Contender> contender = {};  // From its first turn on.
    double credit = 0;                          // The work that it has been given and has not done.
    double next_step = 0;
    Count found = 0;
  };

  struct Turn {
    std::size_t row;
    std::optional<Report> report = {};
    std::vector<std::vector<Label>> solutions = {};  // Held until the round ends.
  };

  void update_standings();
  std::vector<Turn> next_round(double most_work, const Job& job);
  void take_turns(std::vector<Turn>& round, const Job& job, const Visitor& show);
  Report take_turn(Row& row, const Job& job, const Visitor& visit);
  Report run_round(std::vector<Turn>& round, const Job& job, const Visitor& visit);
  void keep_only(std::size_t row);
  void withdraw(std::size_t row);

  std::vector<Row> rows_;
  Shares shares_;
  Standings standings_;
  Turns turns_;
  ShownSolutions shown_;
  std::vector<Label> first_solution_;
  Count known_;  // There are at least so many solutions.
  double work_given_ = 0;
  std::string strategy_;
};

}  // namespace quadrille::cover
