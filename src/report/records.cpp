#include "report/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/grid_writer.hpp"
#include "report/candidate_view.hpp"

namespace quadrille::report {
namespace {

std::string upper_end_of(const Counted& counted) {
  return counted.reliable ? counted.high.to_string() : "inf";
}

struct Difference {
  std::string cell;
  std::string one;
  std::string other;
};

Difference difference_of(const Subject& subject, const Solved& solved) {
  const auto [one, other] = std::ranges::mismatch(solved.solution, solved.another);
  return {sudoku::cell_name(subject.puzzle->shape, static_cast<int>(one - solved.solution.begin())),
          io::symbol_of(*one, subject.notation), io::symbol_of(*other, subject.notation)};
}

void write_solved_fields(std::string& out, Format format, const Subject& subject, const Solved& solved) {
  FieldWriter fields(out, format);
  fields.subject(subject);
  fields.word("verdict", solved.verdict);
  std::string solution;
  if (!solved.solution.empty()) io::write_line(solution, solved.solution, subject.notation);
  fields.word("solution", solution);
  fields.number("nodes", solved.costs != nullptr ? solved.costs->nodes : std::nullopt);
  fields.number("guesses", solved.costs != nullptr ? solved.costs->guesses : std::nullopt);
  if (fields.is_json() && !solved.another.empty()) {
    const auto [cell, one, other] = difference_of(subject, solved);
    fields.begin("differs") += fmt::format(R"({{"cell":"{}","values":["{}","{}"]}})", cell, one, other);
  }
  fields.end();
}

void write_candidate_fields(FieldWriter& fields, const Subject& subject, const CandidateCount* candidate) {
  const bool any = candidate != nullptr;
  fields.word("cell", any ? sudoku::cell_name(subject.puzzle->shape, candidate->cell) : "");
  fields.word("value", any ? io::symbol_of(candidate->value, subject.notation) : "");
}

void write_counted_fields(std::string& out, Format format, const Subject& subject, const Counted& counted,
                          CountDetail detail) {
  const bool valid = counted.kind != run::kInvalid;
  const bool candidate_rows = detail == CountDetail::candidates && format == Format::csv;
  FieldWriter fields(out, format);
  fields.subject(subject);
  if (candidate_rows) write_candidate_fields(fields, subject, nullptr);
  fields.word("count", valid ? counted.count.to_string() : "");
  fields.word("kind", counted.kind);
  if (detail == CountDetail::estimate) {
    fields.word("low", counted.kind == run::kEstimate ? counted.low.to_string() : "");
    fields.word("high", counted.kind == run::kEstimate ? upper_end_of(counted) : "");
    if (counted.kind == run::kEstimate) {
      fields.begin("reliable") += counted.reliable ? "true" : "false";
    } else {
      fields.word("reliable", "");
    }
  }
  if (counted.candidates == nullptr) {
    fields.end();
    return;
  }

  // CSV has a row for each candidate after that of the whole grid; JSON has an array of them.
  if (candidate_rows) {
    fields.end();
  } else {
    fields.begin("candidates") += '[';
  }
  for (const CandidateCount& candidate : *counted.candidates) {
    FieldWriter own(out, format);
    if (candidate_rows) own.subject(subject);
    write_candidate_fields(own, subject, &candidate);
    own.word("count", candidate.tally.solutions.to_string());
    own.word("kind", run::kind_of_count(candidate.tally));
    own.end(candidate_rows ? "\n" : ",");
  }
  if (candidate_rows) return;
  if (out.back() == ',') out.pop_back();
  out += "]}\n";
}

}  // namespace

void write_solved(std::string& out, Format format, const Subject& subject, const Solved& solved) {
  const bool shown = !solved.solution.empty();
  if (format == Format::line) {
    if (shown) io::write_line(out, solved.solution, subject.notation);
    if (!shown) out += '-';
    out += '\t';
    out += solved.verdict;
    out += '\n';
  } else if (format == Format::board) {
    if (shown) io::write_board(out, subject.puzzle->shape, solved.solution, subject.notation);
    out += shown ? "\n" : "null\n";
  } else if (format == Format::grid) {
    if (shown) io::write_framed(out, subject.puzzle->shape, solved.solution, subject.notation);
    out += solved.verdict;
    if (!solved.another.empty()) {
      const auto [cell, one, other] = difference_of(subject, solved);
      out += fmt::format(": {} is {} here and {} in another solution", cell, one, other);
    }
    out += "\n\n";
  } else {
    write_solved_fields(out, format, subject, solved);
  }
}

Columns count_columns(CountDetail detail) {
  if (detail == CountDetail::estimate) return {.result = "count,kind,low,high,reliable"};
  return {.result = detail == CountDetail::candidates ? "cell,value,count,kind" : "count,kind"};
}

void write_counted(std::string& out, Format format, const Subject& subject, const Counted& counted,
                   CountDetail detail) {
  if (format == Format::csv || format == Format::json || format == Format::kept) {
    write_counted_fields(out, format, subject, counted, detail);
    return;
  }
  const bool framed = format == Format::grid && subject.puzzle != nullptr;
  if (framed && counted.candidates != nullptr) {
    write_candidate_view(out, *subject.puzzle, subject.notation, *counted.candidates);
  } else if (framed) {
    io::write_framed(out, subject.puzzle->shape, subject.puzzle->givens, subject.notation);
  }
  out.append(counted.kind == run::kInvalid ? "-" : counted.count.to_string())
      .append("\t")
      .append(counted.kind);
  if (counted.kind == run::kEstimate) out += '\t' + counted.low.to_string() + '\t' + upper_end_of(counted);
  if (!framed && counted.candidates != nullptr) {
    char separator = '\t';
    for (const auto& [cell, value, tally] : *counted.candidates) {
      out +=
          fmt::format("{}{}={}:{}{}", std::exchange(separator, ' '),
                      sudoku::cell_name(subject.puzzle->shape, cell), io::symbol_of(value, subject.notation),
                      tally.solutions.to_string(), tally.ending == Ending::finished ? "" : "+");
    }
  }
  out += framed ? "\n\n" : "\n";
}

void write_puzzle(std::string& out, Format format, const sudoku::Puzzle& puzzle,
                  const io::Notation& notation) {
  if (format == Format::grid) io::write_framed(out, puzzle.shape, puzzle.givens, notation);
  if (format == Format::board) io::write_board(out, puzzle.shape, puzzle.givens, notation);
  if (format == Format::line) io::write_line(out, puzzle, notation);
  out += '\n';
}

std::string describe(const run::Summary& summary, double seconds) {
  std::string text = fmt::format("records: {}\n", summary.records);
  for (const std::string_view outcome : run::kOutcomes) {
    if (summary.count(outcome) != 0) text += fmt::format("{}: {}\n", outcome, summary.count(outcome));
  }
  const auto cost = [](std::optional<std::uint64_t> total) {
    return total ? std::to_string(*total) : "not counted";
  };
  return text + fmt::format("nodes: {}\nguesses: {}\ntime: {:.3f} s\npuzzles a second: {:.1f}\n",
                            cost(summary.costs.nodes), cost(summary.costs.guesses), seconds,
                            static_cast<double>(summary.records) / seconds);
}

std::string describe_scores(const run::Summary& summary) {
  const auto share = [](std::uint64_t part, std::uint64_t whole) {
    // Rounded down, so that 100% means all.
    const std::uint64_t thousandths = whole == 0 ? 0 : part * 100'000 / whole;
    return fmt::format("{}.{:03}% ({} of {}", thousandths / 1000, thousandths % 1000, part, whole);
  };
  return fmt::format(
      "right puzzles: {})\nright cells: {} empty cells)\n",
      share(summary.count(name_of(AnswerVerdict::right)), summary.records - summary.count(run::kInvalid)),
      share(summary.right_cells, summary.empty_cells));
}

}  // namespace quadrille::report
