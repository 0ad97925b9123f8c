// What can be typed into the playground: a Sudoku, a packing or an exact-cover problem, behind one interface.
#pragma once

#include "report/json.hpp"
#include "report/traceable.hpp"

namespace quadrille::playground {

/// page/answers.js describes the JSON.
struct Subject {
  using Show = std::function<void(const report::Json& solution)>;

  report::Json description;
  std::function<Tally(const Show& show, std::uint64_t limit)> list;
  std::function<Tally()> count;
  std::function<report::Traceable()> traceable;
  TraceSettings baseline;  ///< The search with no cleverness, to replay beside dancing links.
};

/// Each throws what its reader does.
Subject sudoku_in(const std::string& text, const ReadOptions& options, const Budget& budget);
Subject packing_in(const std::string& text, Packing::Solutions wanted, const Budget& budget);
Subject cover_in(const std::string& text, const CoverReadOptions& options, const Budget& budget);

}  // namespace quadrille::playground
