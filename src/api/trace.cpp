#include "quadrille/trace.hpp"

#include <atomic>

#include "api/internals.hpp"
#include "api/matrix_order.hpp"
#include "engines/catalogue.hpp"
#include "engines/verdict.hpp"

namespace quadrille {
namespace {

class Recorder final : public Observer {
 public:
  Recorder(Trace& trace, std::size_t max_events) : trace_(trace), max_events_(max_events) {}

  void choose(std::uint32_t item, std::uint32_t branches) override {
    add({Event::Kind::choose, item, branches});
  }
  void reject(std::uint32_t option) override { add({Event::Kind::reject, option, 0}); }
  void place(std::uint32_t option) override {
    placed_.push_back(option);
    add({Event::Kind::place, option, 0});
  }
  void undo(std::uint32_t option) override {
    placed_.pop_back();
    add({Event::Kind::undo, option, 0});
  }
  void solution() override { add({Event::Kind::solution, 0, 0}); }
  void restart() override {
    while (!placed_.empty()) undo(placed_.back());
    add({Event::Kind::restart, 0, 0});
  }

  [[nodiscard]] const std::atomic<bool>& overflowed() const { return overflowed_; }

 private:
  void add(Event event) {
    if (trace_.events.size() < max_events_) {
      trace_.events.push_back(event);
    } else {
      overflowed_ = true;
    }
  }

  Trace& trace_;
  std::size_t max_events_;
  std::vector<std::uint32_t> placed_;
  std::atomic<bool> overflowed_ = false;
};

Tally tally_of_cut(const std::vector<Event>& events) {
  const auto count = [&](Event::Kind kind, std::uint32_t min_branches) -> std::uint64_t {
    return std::ranges::count_if(
        events, [&](const Event& e) { return e.kind == kind && e.branches >= min_branches; });
  };
  return {count(Event::Kind::solution, 0), Ending::budget, count(Event::Kind::place, 0),
          count(Event::Kind::choose, 2)};
}

Trace record(const TraceSettings& settings, std::uint64_t limit,
             const std::function<Tally(const Job&)>& search) {
  Trace recorded;
  recorded.engine = settings.engine;
  Recorder recorder(recorded, settings.max_events);
  const Tally tally = search({.limit = settings.first ? 1 : limit,
                              .budget = settings.budget,
                              .observer = &recorder,
                              .cancel = &recorder.overflowed()});
  recorded.cut = recorder.overflowed();
  recorded.tally = recorded.cut ? tally_of_cut(recorded.events) : tally;
  const bool found_several = !gave_up(recorded.tally.ending) && recorded.tally.solutions > 1;
  recorded.verdict = found_several ? Verdict::multiple : engines::verdict_of(recorded.tally);
  return recorded;
}

}  // namespace

Trace trace(const Grid& puzzle, const TraceSettings& settings) {
  return record(settings, 2, [&](const Job& job) {
    const engines::Request request = engines::solve_request(settings.first).with(job);
    const sudoku::Batch batch(sudoku::view(puzzle));
    if (const auto objection = engines::objection(find_engine(settings.engine), batch, request))
      throw Unsupported(*objection);
    engines::Answers answers;
    engines::make_engine(settings.engine, chosen_instruction_set(), {.seed = settings.seed})
        ->search(batch, request, answers);
    return answers.tally(0);
  });
}

Trace trace(const CoverProblem& problem, const TraceSettings& settings) {
  const EngineInfo& engine = find_engine(settings.engine);
  if (!engine.traceable || !engine.exact_cover)
    throw Unsupported("engine '" + settings.engine +
                      "' cannot be traced on an exact-cover problem; 'dlx' can");
  Trace recorded = record(settings, kUnlimited, [&](const Job& job) {
    return engines::make_cover_solver(settings.engine, chosen_instruction_set(), {.seed = settings.seed})
        ->search(Internals::matrix_of(problem), job, {});
  });
  const std::vector<Item> items = items_in_matrix_order(problem);
  for (Event& event : recorded.events) {
    if (event.kind == Event::Kind::choose) event.subject = items[event.subject];
  }
  return recorded;
}

}  // namespace quadrille
