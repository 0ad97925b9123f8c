#include "quadrille/diagram.hpp"

#include <ostream>

#include "api/internals.hpp"
#include "cover/questions/solutions.hpp"
#include "cover/sweep/contender.hpp"
#include "engines/catalogue.hpp"

namespace quadrille {
namespace {

Job job_for_all(Workforce& workforce, const CoverSettings& settings) {
  Job job = workforce.job(settings);
  job.limit = kUnlimited;
  return job;
}

std::shared_ptr<const cover::SolutionSet> solutions_by_engine(const cover::Matrix& matrix,
                                                              const CoverSettings& settings, const Job& job) {
  const Meter meter(job);
  if (settings.engine == "auto") return cover::all_solutions(matrix, chosen_instruction_set(), job);
  if (settings.engine == "sweep") {
    std::shared_ptr<const cover::sweep::Diagram> diagram;
    const auto sweep = cover::sweep::make_contender(matrix, {.competes = false, .diagram = &diagram});
    cover::exact_count(run_to_end(*sweep, job, {}));
    if (!diagram) throw OutOfMemory("the diagram does not fit in the memory budget");
    return diagram;
  }
  const auto make = [engine = settings.engine, seed = settings.seed] {
    return engines::make_cover_solver(engine, chosen_instruction_set(), {.seed = seed});
  };
  const Count count = cover::exact_count(make()->search(matrix, job, {}));
  return cover::listed_solutions(matrix, count, make, meter.remaining());
}

}  // namespace

struct Diagram::Data {
  std::size_t options;
  std::size_t longest_solution;
  std::shared_ptr<const cover::SolutionSet> solutions;
};

Diagram::Diagram(const CoverProblem& problem, const CoverSettings& settings) {
  Workforce workforce(settings.threads);
  const std::shared_ptr<const cover::Matrix> matrix = Internals::matrix_of(problem, settings);
  data_ =
      std::make_shared<Data>(Data{problem.option_count(), matrix->most_options_in_a_solution(),
                                  solutions_by_engine(*matrix, settings, job_for_all(workforce, settings))});
}

Count Diagram::count() const { return data_->solutions->count(); }

std::vector<Count> Diagram::option_counts(const CoverSettings& settings) const {
  Workforce workforce(settings.threads);
  if (data_->options * (sizeof(Count) + count().words().size_bytes()) > memory_of(settings.budget))
    throw OutOfMemory("the counts of so many options do not fit in the memory budget");
  std::vector<Count> counts(data_->options);
  data_->solutions->add_option_counts(counts, 1, job_for_all(workforce, settings));
  return counts;
}

std::vector<std::vector<Option>> Diagram::sample(std::size_t how_many, std::uint64_t seed,
                                                 const CoverSettings& settings) const {
  if (how_many == 0 || count() == 0) return {};
  if (how_many > memory_of(settings.budget) / (256 + (2 * sizeof(Option) * data_->longest_solution)))
    throw OutOfMemory("so many samples do not fit in the memory budget");
  Workforce workforce(settings.threads);
  const Meter meter(job_for_all(workforce, settings));
  Random random(seed);
  std::vector<std::vector<Option>> samples(how_many);
  data_->solutions->add_samples(samples, random, meter.remaining());
  for (std::vector<Option>& sample : samples) {
    if (const std::optional<Ending> ending = meter.expired()) throw CutShort(*ending);
    std::ranges::sort(sample);
  }
  return samples;
}

void Diagram::write_zdd(std::ostream& stream, std::span<const std::size_t> numbers,
                        const CoverSettings& settings) const {
  if (!numbers.empty() && numbers.size() != data_->options)
    throw std::invalid_argument("there must be a number for each option, or none");
  Workforce workforce(settings.threads);
  cover::ZddNode last = cover::kJustTheEmptySet;
  const auto write_node = [&](std::size_t number, cover::ZddNode without, cover::ZddNode with) {
    stream << std::hex << ++last << ": (~" << std::dec << number << '?' << std::hex << without << ':' << with
           << std::dec << ")\n";
    return last;
  };
  const auto make_node = [&](Option option, cover::ZddNode without, cover::ZddNode with) {
    return write_node(numbers.empty() ? option + 1 : numbers[option], without, with);
  };
  const cover::ZddNode root =
      data_->solutions->to_zdd(cover::kJustTheEmptySet, make_node, job_for_all(workforce, settings));
  write_node(0, cover::kNoSets, root);
}

}  // namespace quadrille
