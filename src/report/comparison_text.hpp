// A comparison as tables, for people to read.
#pragma once

#include "report/comparison_report.hpp"
#include "report/text_table.hpp"

namespace quadrille::report {

/// The part of a comparison about one corpus.
struct Section {
  std::string title;
  TextTable summary;
  TextTable detail;  ///< How nodes and guesses are distributed over the puzzles.
  std::vector<std::string> failures;
  std::vector<std::string> notes;
  std::span<const Measurement> results;
};

std::vector<Section> sections_of(const ComparisonReport& report);

std::string comparison_as_text(const ComparisonReport& report);
std::string comparison_as_markdown(const ComparisonReport& report);

}  // namespace quadrille::report
