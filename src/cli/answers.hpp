// Wires the commands that answer record by record to the console: output, messages, --stats and the status.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "report/records.hpp"
#include "run/pipeline.hpp"

namespace quadrille::cli {

/// What one chunk yields.
struct Output {
  std::string text;
  std::vector<std::string> messages;
  run::Summary summary;
};

struct Answering {
  std::function<void(run::Chunk&, run::Desk&, Output&)> answer;
  bool in_bulk = true;  ///< See run::Chunker.
  /// Chunks are taken one at a time, so that `answer` may write to the console itself.
  bool sequential = false;
  std::string_view csv_header = {};
  /// Sees each output's text in order, and may change it.
  std::function<void(std::string&)> filter = {};
};

struct Answered {
  Status status;  ///< Status::negative is for the caller to add.
  run::Summary total;
};

Answered answer_records(const Answering& answering, const Arguments& arguments, Console& console);

/// Writes --stats, and gives the status that the summary calls for.
Status conclude(const run::Summary& summary, const Arguments& arguments, Console& console);

/// Calls `on_puzzle(subject, index in the batch)` or `on_invalid(subject)` for each record, and reports the
/// invalid.
template <class OnPuzzle, class OnInvalid>
void for_each_record(const run::Chunk& chunk, Output& output, const OnPuzzle& on_puzzle,
                     const OnInvalid& on_invalid) {
  for (const run::Chunk::Entry& record : chunk.entries) {
    if (record.valid) {
      const sudoku::Puzzle puzzle = chunk.puzzles[record.index];
      on_puzzle(report::Subject{record.line, &puzzle, chunk.notation}, record.index);
    } else {
      output.messages.push_back(chunk.place_of(record.line) + ": " + chunk.causes[record.index]);
      output.summary.add(run::kInvalid);
      on_invalid(report::Subject{record.line, nullptr, chunk.notation});
    }
  }
}

/// Says which givens clash, if that is why a puzzle has no solution.
void explain_clash(const run::Chunk& chunk, const report::Subject& subject, Output& output);

}  // namespace quadrille::cli
