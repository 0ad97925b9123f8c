// A comparison for people to read.
#pragma once

#include <string>
#include <vector>

#include "quadrille/compare.hpp"
#include "report/text_table.hpp"

namespace quadrille::report {

/// The part of a comparison about one corpus.
struct Section {
  std::string title;
  TextTable summary;
  TextTable detail;  ///< How nodes and guesses are distributed.
  std::vector<std::string> failures;
  std::span<const Measurement> results;
};

std::vector<Section> sections_of(const Comparison& comparison);

/// How the figures were taken, and how to read them.
std::vector<std::string> method_of(const Comparison& comparison);

std::string comparison_as_text(const Comparison& comparison);
std::string comparison_as_markdown(const Comparison& comparison);

}  // namespace quadrille::report
