// Times someone else's program on an exact-cover problem, which it gets in a file or on standard input.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>

#include "api/internals.hpp"
#include "api/matrix_order.hpp"
#include "cover/verify.hpp"
#include "io/input.hpp"
#include "io/problem_writer.hpp"
#include "run/compare/contestant.hpp"
#include "run/compare/problem_answers.hpp"
#include "run/compare/process.hpp"

namespace quadrille::run {
namespace {

class TemporaryFolder {
 public:
  TemporaryFolder() {
    if (mkdtemp(path_.data()) == nullptr) throw std::system_error(errno, std::generic_category(), path_);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "quadrille-XXXXXX";
};

/// A path that needs no quotes gets none, since the command may have its own round the placeholder.
std::string as_shell_word(const std::string& path) {
  if (std::ranges::all_of(path, [](unsigned char c) {
        return std::isalnum(c) || c == '/' || c == '.' || c == '-' || c == '_';
      }))
    return path;
  std::string word = "'";
  for (const char c : path) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return word + '\'';
}

/// Empty if these options are a solution.
std::string fault_of(const std::vector<std::int64_t>& numbers, const CoverProblem& problem) {
  std::set<Option> options;
  for (const std::int64_t number : numbers) {
    if (number < 1 || std::cmp_greater(number, problem.option_count()))
      return fmt::format("there is no option {}", number);
    if (!options.insert(number - 1).second) return fmt::format("option {} is chosen twice", number);
  }
  const auto name_of = [&](Item in_matrix) {
    const Item item = items_in_matrix_order(problem)[in_matrix];
    const std::string& name = problem.items()[item].name;
    return name.empty() ? std::to_string(item + 1) : io::quote(name);
  };
  return cover::fault_in(Internals::matrix_of(problem), std::vector(options.begin(), options.end()), name_of)
      .value_or("");
}

class ExternalOnProblem final : public Contestant {
 public:
  ExternalOnProblem(const External& external, Referee& referee)
      : command_(external.command), referee_(referee), problem_(*referee.sample.problem) {}

  /// Writes the files that the command names.
  void warm_up() override {
    const std::string given = command_;
    for (std::size_t format = 0; format < io::kProblemFormatNames.size(); ++format) {
      const std::string placeholder = fmt::format("{{{}}}", io::kProblemFormatNames[format]);
      if (command_.find(placeholder) == std::string::npos) continue;
      const std::string word = as_shell_word(write_file(format));
      for (std::size_t at = 0; (at = command_.find(placeholder, at)) != std::string::npos; at += word.size())
        command_.replace(at, placeholder.size(), word);
    }
    if (command_ == given) io::write_knuth({problem_}, [&](std::string_view line) { input_ += line; });
  }

  void run(Measurement& measurement) override {
    constexpr std::size_t kMostOutput = std::size_t{64} << 20U;
    const CompareOptions& options = referee_.options;
    Budget budget = budget_for(referee_.sample, options);
    budget.seconds = std::min(budget.seconds, options.external_seconds);
    const ProcessResult result = run_process(command_, input_, budget, kMostOutput);
    measurement.external = true;
    measurement.microseconds.push_back(result.seconds * 1e6);
    card_.failure = result.failure;
    if (result.failure.empty()) options.first ? read_solution(result) : read_count(result);
    gave_up_ = gave_up_ || result.timed_out;
    measurement.failure = card_.failure;
  }

  /// A count, or the word that there is no solution, is judged last, when the referee has seen the most.
  void conclude(Measurement& measurement) override {
    for (const Count& claim : claims_) {
      if (card_.failure.empty()) card_ = referee_.mark_count(claim);
      if (measurement.tallies.empty() || card_.is_wrong)
        measurement.tallies = {{claim, Ending::finished, {}, {}}};
      if (card_.is_wrong) break;
    }
    if (!card_.failure.empty()) card_.score = {};
    const std::vector<double> times = measurement.microseconds;
    card_.enter_in(measurement);
    if (!gave_up_) return;
    measurement.tallies = {{0, Ending::budget, {}, {}}};
    measurement.microseconds = {times.back()};
  }

 private:
  std::string write_file(std::size_t format) {
    const std::string path = fmt::format("{}/problem.{}", folder_.path(), io::kProblemFormatNames[format]);
    std::ofstream file(path);
    io::write_problem({problem_}, static_cast<io::ProblemFormat>(format),
                      [&](std::string_view line) { file << line; });
    if (!file.flush()) throw std::system_error(errno, std::generic_category(), path);
    return path;
  }

  void read_count(const ProcessResult& result) {
    const std::optional<Count> count = count_in(result.output);
    count ? void(claims_.insert(*count)) : miss_answer(result);
  }

  void read_solution(const ProcessResult& result) {
    using Kind = FirstAnswer::Kind;
    const auto [kind, numbers] = first_answer_in(result.output, result.exit_status, problem_);
    if (kind == Kind::missing) {
      miss_answer(result);
    } else if (kind == Kind::unknown) {
      gave_up_ = true;
      card_.failure = "gave up";
    } else if (kind == Kind::none) {
      claims_.insert(0);
    } else if (const std::string fault = fault_of(numbers, problem_); fault.empty()) {
      claims_.insert(1);
      referee_.learn({1, Ending::limit, {}, {}});
    } else {
      card_.failure = "wrong solution: " + fault;
      card_.is_wrong = true;
    }
  }

  void miss_answer(const ProcessResult& result) {
    card_.failure = fmt::format("no answer (exit status {})", result.exit_status);
  }

  std::string command_;
  Referee& referee_;
  const CoverProblem& problem_;
  TemporaryFolder folder_;
  std::string input_;
  std::set<Count> claims_;  // Of all its runs. A checked solution claims a count of 1.
  Scorecard card_;
  bool gave_up_ = false;
};

}  // namespace

std::unique_ptr<Contestant> make_contestant_on_problem(const External& external, Referee& referee) {
  return std::make_unique<ExternalOnProblem>(external, referee);
}

}  // namespace quadrille::run
