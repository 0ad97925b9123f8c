// What the commands that answer puzzle by puzzle have in common: read, share out, write in order, sum up.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "engines/catalogue.hpp"
#include "report/records.hpp"
#include "run/chunks.hpp"

namespace quadrille::cli {

/// What one chunk yields.
struct Output {
  std::string text;
  std::vector<std::string> messages;
  run::Summary summary;
};

/// Answers chunks on one thread, which may keep an engine in it.
using Processor = std::function<void(run::Chunk&, Output&)>;

struct Pipeline {
  std::function<Processor()> make_processor;
  bool in_bulk = true;  ///< See run::Chunker.
  /// Chunks are taken one at a time, so that a processor may write to the console itself.
  bool sequential = false;
  std::string_view csv_header = {};
  /// Sees each output's text in order, and may change it.
  std::function<void(std::string&)> filter = {};
};

/// Status::negative is for the caller to add.
Status run_pipeline(const Pipeline& pipeline, const Arguments& arguments, Console& console, Cores& cores,
                    run::Summary& total);

/// Writes --stats, and gives the status that the summary calls for.
Status conclude(const run::Summary& summary, const Arguments& arguments, Console& console);

/// Calls `on_puzzle(subject, index in the batch)` or `on_invalid(subject)` for each record, and reports the
/// invalid.
template <class OnPuzzle, class OnInvalid>
void for_each_record(const run::Chunk& chunk, Output& output, const OnPuzzle& on_puzzle,
                     const OnInvalid& on_invalid) {
  for (const run::Record& record : chunk.records) {
    if (record.valid) {
      const sudoku::Puzzle puzzle = chunk.puzzles[record.index];
      on_puzzle(report::Subject{record.line, &puzzle, chunk.notation}, record.index);
    } else {
      output.messages.push_back(chunk.place_of(record.line) + ": " + chunk.causes[record.index]);
      output.summary.add(run::Outcome::invalid);
      on_invalid(report::Subject{record.line, nullptr, chunk.notation});
    }
  }
}

/// A thread's engine, with room for its answers.
class Searcher {
 public:
  explicit Searcher(const EngineInfo& info) : info_(info), engine_(engines::make_engine(info.name)) {}

  /// Makes the chunk's puzzles invalid if the engine cannot do them.
  void vet(run::Chunk& chunk, const engines::Request& request) const;
  const engines::Answers& search(const sudoku::Batch& batch, const engines::Request& request);
  engines::Engine& engine() { return *engine_; }

 private:
  const EngineInfo& info_;
  std::shared_ptr<engines::Engine> engine_;  // Shared only so that a Processor can hold it.
  std::shared_ptr<engines::Answers> answers_ = std::make_shared<engines::Answers>();
};

/// Says which givens clash, if that is why a puzzle has no solution.
void explain_clash(const run::Chunk& chunk, const report::Subject& subject, Output& output);

}  // namespace quadrille::cli
