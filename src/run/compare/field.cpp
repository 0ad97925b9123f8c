#include "run/compare/field.hpp"

#include <fmt/format.h>

#include "run/compare/own_rule.hpp"
#include "run/strategy_words.hpp"

namespace quadrille::run {
namespace {

class Entries {
 public:
  explicit Entries(Referee& referee)
      : referee_(referee), sample_(referee.sample), options_(referee.options) {}

  void add_engine(const std::string& name) {
    const EngineInfo& engine = find_engine(name);
    if (sample_.problem != nullptr && !engine.exact_cover) {
      // The default ladder is for puzzles too, so nobody asked for these rungs.
      if (options_.engines != ladder_of_engines())
        skip(name, fmt::format("engine '{}' takes only puzzles", name));
      return;
    }
    for (const Sample::Group& group : sample_.groups) {
      if (const auto objection = engines::objection(engine, group.puzzles, engines::solve_request(true))) {
        skip(name, *objection);
        return;
      }
    }
    enter_engine(name, describe_strategy(name), name, {.seed = options_.seed});
  }

  void add_rule(const OwnRule& rule) {
    enter_engine(rule.name, "dlx with a branching rule that the calling program added", "dlx",
                 {.own_rule = for_engines(rule, sample_.problem)});
  }

  void add_own(const OwnSolver& own) {
    const bool fits = sample_.problem != nullptr ? own.count != nullptr : own.solve != nullptr;
    add_solver(own.name, "a solver that the calling program added", own, fits);
  }

  template <class Solver>
  void add_solver(const std::string& name, std::string strategy, const Solver& solver, bool fits) {
    if (fits) {
      enter(name, std::move(strategy), [&] { return make_contestant(solver, referee_); });
    } else {
      skip(name, fmt::format("'{}' takes no {}", name,
                             sample_.problem != nullptr ? "exact-cover problem" : "puzzles"));
    }
  }

  Field field;

 private:
  void skip(const std::string& name, const std::string& reason) {
    field.entrants.push_back(name);
    field.skipped.push_back(sample_.name + ": " + reason);
  }

  void enter_engine(const std::string& name, std::string description, const std::string& strategy,
                    const cover::Modifiers& given) {
    const EngineInfo& engine = find_engine(strategy);
    const InstructionSet set = chosen_instruction_set();
    if (engine.traceable) field.traceable.insert(name);
    enter(name, std::move(description), [&] {
      if (sample_.problem == nullptr)
        return make_contestant([&] { return engines::make_engine(strategy, set, given); }, sample_, options_);
      return make_contestant(engines::make_cover_solver(strategy, set, given), engine.solves, sample_,
                             options_);
    });
  }

  void enter(const std::string& name, std::string strategy,
             const std::function<std::unique_ptr<Contestant>()>& make) {
    std::unique_ptr<Contestant> contestant;
    try {
      contestant = make();
      contestant->warm_up();
    } catch (const Unsupported& objection) {
      skip(name, objection.what());
      return;
    } catch (const OutOfMemory& shortage) {
      skip(name, fmt::format("'{}': {}", name, shortage.what()));
      return;
    }
    field.entrants.push_back(name);
    field.contestants.push_back(std::move(contestant));
    Measurement& m = field.measurements.emplace_back();
    m.corpus = sample_.name;
    m.engine = name;
    m.strategy = std::move(strategy);
    m.available = sample_.available;
    m.puzzles = sample_.size();
    if (sample_.problem != nullptr) m.outcome = Measurement::Outcome::solved;
  }

  Referee& referee_;
  const Sample& sample_;
  const CompareOptions& options_;
};

}  // namespace

Field line_up(Referee& referee, std::span<const LoadedSolver> libraries) {
  const CompareOptions& options = referee.options;
  const bool has_puzzles = referee.sample.problem == nullptr;
  Entries entries(referee);
  // On a problem, this takes the place of naive at the foot of the ladder.
  if (!has_puzzles && options.engines == ladder_of_engines()) entries.add_engine("dlx+first");
  for (const std::string& name : options.engines) entries.add_engine(name);
  for (const OwnRule& rule : options.rules) entries.add_rule(rule);
  for (const OwnSolver& own : options.solvers) entries.add_own(own);
  for (std::size_t i = 0; i < libraries.size(); ++i) {
    const auto& [name, path, symbol] = options.libraries[i];
    entries.add_solver(name, fmt::format("the function {} in {}", symbol, path), libraries[i], has_puzzles);
  }
  for (const External& external : options.externals)
    entries.add_solver(external.name, "the command " + external.command, external, true);
  return std::move(entries.field);
}

}  // namespace quadrille::run
