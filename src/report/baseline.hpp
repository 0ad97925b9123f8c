// An earlier comparison, as any release stored it with --format json.
#pragma once

#include "report/comparison_report.hpp"

namespace quadrille::report {

class Baseline {
 public:
  /// Throws InputError if the file is no such comparison.
  explicit Baseline(const std::string& path);

  /// Fills in the report's changes, and remarks on whatever makes the two runs unlike.
  void set_beside(ComparisonReport& report, double tolerance) const;

 private:
  struct Earlier {
    std::string corpus;
    std::string engine;
    std::size_t puzzles;
    bool gave_up;
    double microseconds;
    double spread;
  };

  [[nodiscard]] const Earlier* match_for(const Measurement& m) const;

  std::string path_;
  std::string conditions_;  // As JSON, which keeps that library out of this header.
  std::vector<Earlier> results_;
};

}  // namespace quadrille::report
