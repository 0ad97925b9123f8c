#include "cli/corpora.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/inputs.hpp"
#include "cli/packing_file.hpp"
#include "run/compare/sample.hpp"

namespace quadrille::cli {
namespace {

namespace fs = std::filesystem;

/// The ending may be followed by that of a compression.
bool is_named_dlx(const fs::path& file) {
  return file.extension() == ".dlx" || file.stem().extension() == ".dlx";
}

class CorpusReader {
 public:
  CorpusReader(const Arguments& arguments, const CompareOptions& options, Console& console)
      : arguments_(arguments),
        options_(options),
        console_(console),
        inputs_(inputs_from(arguments, console)) {}

  Corpora read_all() {
    const auto reject_it = [this](const std::string& fault) { reject(fault); };
    for (const std::string& operand : inputs_.operands) {
      std::error_code ignored;
      operand != "-" && fs::is_directory(operand, ignored) ? read_folder(operand)
                                                           : read_file(operand, reject_it);
    }
    if (faults_ > kMostKept)
      corpora_.rejected.push_back(fmt::format("Rejected: {} more records", faults_ - kMostKept));
    return std::move(corpora_);
  }

 private:
  static constexpr std::size_t kMostKept = 20;

  void reject(const std::string& fault) {
    console_.complain(fault);
    if (++faults_ <= kMostKept) corpora_.rejected.push_back("Rejected: " + fault);
  }

  void add_problem(const std::string& operand, CoverProblem problem) {
    corpora_.read.push_back(
        {.name = run::name_of_operand(operand), .puzzles = {}, .problem = std::move(problem)});
  }

  void read_file(const std::string& operand, const run::FaultVisitor& on_fault) try {
    if (names_a_packing(operand)) {
      add_problem(operand, read_packing(operand, arguments_, console_).problem());
      return;
    }
    const auto on_problem = [&](CoverFile file) {
      for (const std::string& warning : file.warnings) console_.say(warning);
      add_problem(operand, std::move(file.problem));
    };
    if (is_named_dlx(operand) && inputs_.options.format == InputFormat::automatic) {
      on_problem(read_cover(operand));
      return;
    }
    const run::Inputs one{
        .operands = {operand}, .options = inputs_.options, .stop = inputs_.stop, .on_problem = on_problem};
    Corpus corpus = run::read_corpus(one, options_, on_fault);
    if (!corpus.puzzles.empty()) corpora_.read.push_back(std::move(corpus));
  } catch (const InputError& error) {
    on_fault(error.what());
  }

  /// A folder may also hold notes and results. So a file that gives nothing is a fault only if it is named
  /// like an input: by the ending of a problem's file, or by that of a file which did give something.
  void read_folder(const std::string& folder) {
    std::vector<fs::path> files;
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
      std::error_code ignored;
      if (entry.is_regular_file(ignored) && !entry.path().filename().string().starts_with('.'))
        files.push_back(entry);
    }
    std::ranges::sort(files);

    const std::size_t before = corpora_.read.size();
    std::vector<fs::path> endings = {".pack"};
    std::vector<std::pair<fs::path, std::string>> barren;  // With the first fault of each.
    for (const fs::path& file : files) {
      const std::size_t known = corpora_.read.size();
      std::vector<std::string> faults;
      read_file(file, [&](const std::string& fault) { faults.push_back(fault); });
      if (corpora_.read.size() > known) {
        endings.push_back(file.extension());
        for (const std::string& fault : faults) reject(fault);
      } else if (!faults.empty()) {
        barren.emplace_back(file, faults[0]);
      }
    }
    for (const auto& [file, fault] : barren) {
      if (std::ranges::count(endings, file.extension()) != 0 || is_named_dlx(file)) {
        reject(fault);
      } else {
        console_.say(file.string() + ": passed over, since it holds no puzzle or problem");
      }
    }
    if (corpora_.read.size() == before)
      reject(folder + ": " + (error ? error.message() : "this folder holds no puzzle or problem"));
  }

  const Arguments& arguments_;
  const CompareOptions& options_;
  Console& console_;
  run::Inputs inputs_;
  Corpora corpora_;
  std::size_t faults_ = 0;
};

}  // namespace

Corpora read_corpora(const Arguments& arguments, const CompareOptions& options, Console& console) {
  return CorpusReader(arguments, options, console).read_all();
}

}  // namespace quadrille::cli
