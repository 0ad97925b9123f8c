#include "cli/inputs.hpp"

#include <unistd.h>

#include <filesystem>

#include "cli/common_options.hpp"

namespace quadrille::cli {
namespace {

struct Stopped : std::exception {};

io::Input open_operand(const std::string& operand) {
  std::error_code ignored;
  const bool typed = !std::filesystem::exists(operand, ignored) && io::is_typed_puzzle(operand);
  return typed ? io::Input::from_text("(argument)", operand) : io::Input::open(operand);
}

}  // namespace

std::vector<std::string> operands_or_standard_input(const Arguments& arguments) {
  if (!arguments.operands().empty()) return arguments.operands();
  if (isatty(STDIN_FILENO) != 0) throw UsageError("no input: name a file, or - to type it in");
  return {"-"};
}

void read_operands(const std::vector<std::string>& operands, const io::ReadOptions& options,
                   const Console& console, bool in_bulk, const run::Chunker::Deliver& deliver,
                   const std::function<void(const std::string&)>& on_fault) {
  run::Chunker chunker(in_bulk, [&](run::Chunk chunk) {
    if (console.stopped()) throw Stopped();
    deliver(std::move(chunk));
  });
  const auto read = [&](const std::string& operand) {
    io::Input input = open_operand(operand);
    chunker.begin_source(input.name());
    const std::size_t before = chunker.record_count();
    io::read_puzzles(input, options, chunker);
    if (chunker.record_count() == before) throw io::InputError(input.name() + ": no puzzle found");
  };
  try {
    for (const std::string& operand : operands) {
      try {
        read(operand);
      } catch (const io::InputError& error) {
        if (console.stopped()) return;
        chunker.flush(false);
        on_fault(error.what());
      }
    }
    chunker.flush(true);
  } catch (const Stopped&) {
    return;
  }
}

run::Chunk read_one_puzzle(const Arguments& arguments, const Console& console, std::string_view what) {
  run::Chunk only;
  const auto keep = [&](run::Chunk chunk) {
    const run::Record& first = chunk.records[0];
    if (!first.valid) throw std::invalid_argument(chunk.place_of(first.line) + ": " + chunk.causes[0]);
    if (!chunk.is_whole_input)
      throw UsageError(std::string(what) + " takes one puzzle, but the input has more");
    only = std::move(chunk);
  };
  const auto refuse = [](const std::string& fault) { throw io::InputError(fault); };
  read_operands(operands_or_standard_input(arguments), read_options_from(arguments), console, false, keep,
                refuse);
  if (only.records.empty()) throw io::InputError("interrupted");
  return only;
}

}  // namespace quadrille::cli
