#include "quadrille/check.hpp"

#include <fmt/format.h>

#include "cli/answers.hpp"
#include "cli/common_options.hpp"
#include "cli/inputs.hpp"
#include "io/answer_file.hpp"
#include "io/answers.hpp"

namespace quadrille::cli {
namespace {

using report::Subject;

constexpr report::Columns kColumns{report::kFullSubject, "verdict,detail"};

void write_verdict(report::Format format, const Subject& subject, std::string_view verdict,
                   std::string_view detail, Output& output) {
  if (!output.shows(verdict)) return;
  if (format == report::Format::line) {
    output.text.append(verdict).append("\t").append(detail.empty() ? "-" : detail) += '\n';
    return;
  }
  report::FieldWriter fields(output.text, format);
  fields.subject(subject, true);
  fields.word("verdict", verdict);
  fields.prose("detail", detail);
  fields.end();
}

/// `judge(subject, index in the batch)` counts and writes a puzzle's record.
template <class Judge>
void write_verdicts(const run::Chunk& chunk, report::Format format, Output& output, const Judge& judge) {
  for_each_record(chunk, output, judge, [&](const Subject& subject, std::string_view cause) {
    write_verdict(format, subject, run::kInvalid, cause, output);
  });
}

void judge_clues(run::Chunk& chunk, Solver& solver, report::Format format, Output& output) {
  const std::vector<ClueCheck> checks = check_clues(solver, chunk.flat());
  write_verdicts(chunk, format, output, [&](const Subject& subject, std::size_t index) {
    const ClueCheck& check = checks[index];
    if (check.verdict == ClueVerdict::none) explain_clash(chunk, subject, output);
    output.summary.add(name_of(check.verdict), {0, check.ending, {}, {}});
    write_verdict(format, subject, name_of(check.verdict), check.detail, output);
  });
}

/// The answers of a chunk that can be read, with their puzzles.
struct Proposals {
  sudoku::Batch puzzles;
  std::vector<Value> answers = {};
  /// For each of the chunk's puzzles: nothing if it is among those; else why not, which is empty for no
  /// answer.
  std::vector<std::optional<std::string>> faults = {};
};

class AnswerJudge {
 public:
  explicit AnswerJudge(const Arguments& arguments)
      : column_(arguments.text("answers")),
        format_(format_from(arguments, false)),
        scores_(arguments.has("stats")) {
    if (arguments.has("answers-file")) file_.emplace(io::Input::open(arguments.text("answers-file")));
  }

  /// Gives each record, valid or not, the next answer of the file.
  void deal_answers(run::Chunk& chunk) {
    if (!file_) return;
    if (chunk.puzzles.size() != 0) shape_ = chunk.puzzles.shape();
    for (std::size_t left = chunk.entries.size(); left != 0; --left) {
      const std::optional<io::RawRow> row = file_->next(shape_);
      unanswered_ += row ? 0 : 1;
      chunk.answers.add(row.value_or(io::RawRow()));
    }
  }

  /// Why the file's answers may stand beside the wrong puzzles, if they may.
  std::optional<std::string> mismatch() {
    if (!file_) return std::nullopt;
    if (unanswered_ != 0)
      return fmt::format("{}: it ends with {} of the puzzles still to answer", file_->name(), unanswered_);
    while (const std::optional<io::RawRow> row = file_->next(shape_)) {
      if (!io::trim(row->text).empty()) return file_->name() + ": it has more answers than there are puzzles";
    }
    return std::nullopt;
  }
  [[nodiscard]] bool ran_out() const { return unanswered_ != 0; }

  void judge(run::Chunk& chunk, Solver& solver, Output& output) const {
    const Proposals proposals = read_answers(chunk);
    const sudoku::Batch& answered = proposals.puzzles;
    const std::vector<AnswerCheck> checks =
        check_answers(solver, {answered.shape(), answered.givens(), answered.pencilmarks()},
                      proposals.answers, {scores_, chunk.notation.symbols});
    auto next = checks.begin();
    write_verdicts(chunk, format_, output, [&](const Subject& subject, std::size_t index) {
      if (scores_) output.summary.empty_cells += std::ranges::count(subject.puzzle->givens, kBlank);
      if (const std::optional<std::string>& fault = proposals.faults[index]) {
        const std::string_view verdict = fault->empty() ? run::kMissing : name_of(AnswerVerdict::wrong);
        output.summary.add(verdict);
        const bool lacks_row = !file_ && subject.row.text.empty();
        write_verdict(format_, subject, verdict,
                      lacks_row ? std::string(io::kNoRow) + "; give --answers-file" : *fault, output);
        return;
      }
      const AnswerCheck& check = *next++;
      output.summary.right_cells += check.right_cells;
      output.summary.add(name_of(check.verdict), {0, check.ending, {}, {}});
      write_verdict(format_, subject, name_of(check.verdict), check.detail, output);
    });
  }

 private:
  [[nodiscard]] Proposals read_answers(const run::Chunk& chunk) const {
    const Shape& shape = chunk.puzzles.shape();
    Proposals proposals{sudoku::Batch(shape)};
    proposals.puzzles.reset(shape, chunk.puzzles.size());
    proposals.answers.reserve(chunk.puzzles.givens().size());
    io::AnswerFields fields(file_ ? file_->name() : chunk.source, column_, shape, chunk.notation);
    for (std::size_t record = 0; record < chunk.entries.size(); ++record) {
      if (!chunk.entries[record].valid) continue;
      const sudoku::Puzzle puzzle = chunk.puzzles[chunk.entries[record].index];
      const std::string_view text =
          fields.answer_in((file_ ? chunk.answers : chunk.rows)[record], puzzle, file_.has_value());
      std::optional<std::string>& fault = proposals.faults.emplace_back("");
      if (text.empty()) continue;
      try {
        const std::span<const Value> answer = fields.read(text);
        proposals.answers.insert(proposals.answers.end(), answer.begin(), answer.end());
        proposals.puzzles.add(puzzle);
        fault.reset();
      } catch (const std::invalid_argument& cause) {
        fault = cause.what();
      }
    }
    return proposals;
  }

  std::string column_;
  report::Format format_;
  bool scores_;
  std::optional<io::AnswerFile> file_;
  Shape shape_ = Shape::sudoku();
  std::size_t unanswered_ = 0;
};

Status status_of(const Answered& answered, std::string_view good) {
  return std::max(answered.status,
                  answered.total.count(good) != answered.total.records ? Status::negative : Status::done);
}

Status check_minimal(const Arguments& arguments, Console& console) {
  Answering answering{.in_bulk = false,
                      .columns = kColumns,
                      .outcomes = {kClueVerdictNames.begin(), kClueVerdictNames.end()}};
  answering.answer = [&](run::Chunk& chunk, run::Workspace& workspace, Output& output) {
    judge_clues(chunk, workspace.solver, format_from(arguments, false), output);
  };
  return status_of(answer_records(answering, arguments, console), name_of(ClueVerdict::minimal));
}

Status check(const Arguments& arguments, Console& console) {
  arguments.exclude("answers", {"answers-file", "minimal"});
  arguments.exclude("answers-file", {"minimal"});
  if (arguments.has("minimal")) return check_minimal(arguments, console);
  const std::vector<std::string>& operands = arguments.operands();
  if (arguments.text("answers-file") == "-" && (operands.empty() || std::ranges::count(operands, "-") != 0))
    throw UsageError("the puzzles and the answers cannot both come from standard input");

  refuse_if_output(arguments.text("answers-file"));
  AnswerJudge judge(arguments);
  Answering answering{.columns = kColumns,
                      .outcomes = {kAnswerVerdictNames.begin(), kAnswerVerdictNames.end()},
                      .needs_rows = !arguments.has("answers-file"),
                      .answers_column = arguments.text("answers")};
  answering.outcomes.push_back(run::kMissing);
  answering.prepare = [&](run::Chunk& chunk) { judge.deal_answers(chunk); };
  answering.answer = [&](run::Chunk& chunk, run::Workspace& workspace, Output& output) {
    judge.judge(chunk, workspace.solver, output);
  };
  const Answered answered = answer_records(answering, arguments, console);
  if (arguments.has("stats")) {
    console.note(report::describe_scores(answered.total));
    if (const std::uint64_t invalid = answered.total.count(run::kInvalid); invalid != 0)
      console.note(fmt::format("left out: {} of {} records, as invalid\n", invalid, answered.total.records));
  }
  const std::optional<std::string> mismatch = console.stopped() ? std::nullopt : judge.mismatch();
  if (mismatch) console.say(*mismatch);
  // Puzzles past the file's end are merely `missing`.
  return std::max(status_of(answered, name_of(AnswerVerdict::right)),
                  mismatch && !judge.ran_out() ? Status::faulty : Status::done);
}

}  // namespace

Command check_command() {
  return {
      "check",
      "[INPUT...]",
      "Judge the answer that comes with each puzzle, or its clues",
      "A record is VERDICT<TAB>DETAIL: right, partial, wrong, missing or invalid.",
      join({{{"answers", "COLUMN", "The column or key of the answers. Default: the record's solution"},
             {"answers-file", "FILE", "Take the answers from here, one a line, in the order of the puzzles"},
             {"minimal", "", "Judge the clues instead: minimal, reducible, multiple or none"}},
            table_options(),
            budget_options(),
            input_options(),
            run_options()}),
      {"quadrille generate --count 3 --seed 1 --solutions | quadrille check --stats",
       "quadrille check --minimal data/easy.txt"},
      check};
}

}  // namespace quadrille::cli
