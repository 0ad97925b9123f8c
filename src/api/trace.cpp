#include "quadrille/trace.hpp"

#include <atomic>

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
  void place(std::uint32_t option) override { add({Event::Kind::place, option, 0}); }
  void undo(std::uint32_t option) override { add({Event::Kind::undo, option, 0}); }
  void solution() override { add({Event::Kind::solution, 0, 0}); }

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

}  // namespace

Trace trace(const Grid& puzzle, const TraceSettings& settings) {
  Trace recorded;
  recorded.engine = settings.engine;
  Recorder recorder(recorded, settings.max_events);
  engines::Request request = engines::solve_request(settings.first, settings.budget);
  request.observer = &recorder;
  request.cancel = &recorder.overflowed();
  const sudoku::Batch batch(sudoku::view(puzzle));
  if (const auto objection = engines::objection(find_engine(settings.engine), batch, request))
    throw Unsupported(*objection);
  engines::Answers answers;
  engines::make_engine(settings.engine)->search(batch, request, answers);
  recorded.cut = recorder.overflowed();
  recorded.tally = recorded.cut ? tally_of_cut(recorded.events) : answers.tally(0);
  recorded.verdict = engines::verdict_of(recorded.tally);
  return recorded;
}

}  // namespace quadrille
