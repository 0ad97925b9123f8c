// The file that --html names. Whatever happens, no file of the user's is lost to it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "cli/console.hpp"

namespace quadrille::cli {

class PageFile {
 public:
  /// Throws unless the path can be written, and is new, empty or a page of ours. Make it before the run.
  explicit PageFile(std::string name);

  /// Writes the page beside the file and then renames it, so that the file is never half a page.
  /// The page of an interrupted run replaces no other.
  void write(std::string_view page, Console& console) const;

 private:
  [[nodiscard]] bool holds_a_page() const;
  [[nodiscard]] std::filesystem::path draft() const;

  std::string name_;
  std::filesystem::path target_;  // With links followed. Empty for a pipe or a device, which has no content.
};

}  // namespace quadrille::cli
