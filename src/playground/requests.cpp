// Answers one request of the page, in several replies, so that each part shows as soon as it is known.

#include "playground/choices.hpp"
#include "playground/subjects.hpp"
#include "playground/worker.hpp"

namespace quadrille::playground {
namespace {

using report::Json;

/// For each search. The link's MAXIMUM_MEMORY leaves room for the problem itself beside this.
constexpr Budget kBudget = {.memory = std::uint64_t{256} << 20U};

void reply(const char* type, const Json& content) { send_reply(type, report::dump(content).c_str()); }

Subject subject_in(const Json& request) {
  const std::string kind = request.at("kind");
  const std::string text = request.at("text");
  if (kind == "sudoku") return sudoku_in(text, puzzle_options_in(request.at("chosen")), kBudget);
  if (kind == "cover") return cover_in(text, cover_options_in(request.at("chosen")), kBudget);
  const bool is_distinct = request.at("distinct");
  return packing_in(text, is_distinct ? Packing::Solutions::distinct : Packing::Solutions::all, kBudget);
}

void record_searches(const Subject& subject) {
  const report::Traceable traceable = subject.traceable();
  TraceSettings dancing = subject.baseline;
  dancing.engine = "dlx";
  report::Recording recording;
  recording.traces = {traceable.trace(subject.baseline), traceable.trace(dancing)};
  complete(recording, traceable, dancing);
  send_reply("recording", traceable.as_page_data(recording).c_str());
}

void answer(const Json& request) {
  const Subject subject = subject_in(request);
  const std::string job = request.at("job");
  if (job == "replay") {
    record_searches(subject);
    return;
  }
  if (job == "solve") reply("subject", subject.description);
  Tally tally = subject.list([](const Json& solution) { reply("solution", solution); }, request.at("limit"));
  if (job == "solve" && tally.ending == Ending::limit) tally = subject.count();
  if (tally.ending == Ending::finished) reply("count", tally.solutions.to_string());
}

}  // namespace
}  // namespace quadrille::playground

void answer_request(const char* request) {
  using quadrille::playground::reply;
  try {
    quadrille::playground::answer(quadrille::report::Json::parse(request));
  } catch (const std::bad_alloc&) {
    reply("fault", "this needs more memory than the playground has");
  } catch (const std::exception& fault) {
    reply("fault", fault.what());
  }
}
