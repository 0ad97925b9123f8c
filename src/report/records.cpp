// Symbols are letters and digits, so nothing here needs escaping.

#include "report/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/grid_writer.hpp"
#include "report/candidate_view.hpp"

namespace quadrille::report {
namespace {

/// Writes the fields of one CSV row or JSON object.
class FieldWriter {
 public:
  FieldWriter(std::string& out, Format format) : out_(out), json_(format == Format::json) {
    if (json_) out_ += '{';
  }

  /// Empty text is null.
  void text(std::string_view name, std::string_view value) {
    const char* const quote = json_ && !value.empty() ? "\"" : "";
    begin(name).append(quote).append(json_ && value.empty() ? "null" : value).append(quote);
  }

  void number(std::string_view name, std::optional<std::uint64_t> value) {
    if (value) {
      begin(name) += std::to_string(*value);
    } else {
      text(name, "");
    }
  }

  void subject(const Subject& subject) {
    number("line", subject.line != 0 ? std::optional(subject.line) : std::nullopt);
    std::string puzzle;
    if (subject.puzzle != nullptr) io::write_line(puzzle, *subject.puzzle, subject.notation);
    text("puzzle", puzzle);
  }

  /// The caller appends the value.
  std::string& begin(std::string_view name) {
    if (!std::exchange(is_first_, false)) out_ += ',';
    return json_ ? out_.append("\"").append(name).append("\":") : out_;
  }

  void end(std::string_view terminator = "\n") { out_.append(json_ ? "}" : "").append(terminator); }

 private:
  std::string& out_;
  bool json_;
  bool is_first_ = true;
};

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
  fields.text("verdict", solved.verdict);
  std::string solution;
  if (!solved.solution.empty()) io::write_line(solution, solved.solution, subject.notation);
  fields.text("solution", solution);
  fields.number("nodes", solved.costs != nullptr ? solved.costs->nodes : std::nullopt);
  fields.number("guesses", solved.costs != nullptr ? solved.costs->guesses : std::nullopt);
  if (format == Format::json && !solved.another.empty()) {
    const auto [cell, one, other] = difference_of(subject, solved);
    fields.begin("differs") += fmt::format(R"({{"cell":"{}","values":["{}","{}"]}})", cell, one, other);
  }
  fields.end();
}

void write_candidate_fields(FieldWriter& fields, const Subject& subject, const CandidateCount* candidate) {
  const bool any = candidate != nullptr;
  fields.text("cell", any ? sudoku::cell_name(subject.puzzle->shape, candidate->cell) : "");
  fields.text("value", any ? io::symbol_of(candidate->value, subject.notation) : "");
}

void write_counted_fields(std::string& out, Format format, const Subject& subject, const Counted& counted,
                          CountDetail detail) {
  const bool valid = counted.kind != run::kInvalid;
  const bool candidate_rows = detail == CountDetail::candidates && format == Format::csv;
  FieldWriter fields(out, format);
  fields.subject(subject);
  if (candidate_rows) write_candidate_fields(fields, subject, nullptr);
  fields.text("count", valid ? counted.count.to_string() : "");
  fields.text("kind", counted.kind);
  if (detail == CountDetail::estimate) {
    fields.text("low", counted.kind == run::kEstimate ? counted.low.to_string() : "");
    fields.text("high", counted.kind == run::kEstimate ? counted.high.to_string() : "");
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
    own.text("count", candidate.tally.solutions.to_string());
    own.text("kind", run::kind_of_count(candidate.tally));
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

std::string_view count_columns(CountDetail detail) {
  if (detail == CountDetail::estimate) return "line,puzzle,count,kind,low,high\n";
  return detail == CountDetail::candidates ? "line,puzzle,cell,value,count,kind\n"
                                           : "line,puzzle,count,kind\n";
}

void write_counted(std::string& out, Format format, const Subject& subject, const Counted& counted,
                   CountDetail detail) {
  if (format == Format::csv || format == Format::json) {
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
  if (counted.kind == run::kEstimate) out += '\t' + counted.low.to_string() + '\t' + counted.high.to_string();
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

}  // namespace quadrille::report
