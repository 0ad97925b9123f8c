#include "cli/page_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "report/pages.hpp"

namespace quadrille::cli {

PageFile::PageFile(std::string name)
    : file_(std::move(name), {"--html", "page", "page.html", report::begins_a_page}) {}

void PageFile::write(std::string_view page, Console& console) const {
  if (console.stopped() && file_.holds_an_earlier_one()) {
    console.say(fmt::format("quadrille: interrupted, so {} keeps its earlier page", file_.name()));
  } else {
    console.flush();  // The page may go to standard output too.
    file_.write([&](std::ostream& stream) { stream << page; });
  }
}

std::optional<PageFile> page_from(const Arguments& arguments) {
  return arguments.has("html") ? std::optional(PageFile(arguments.text("html"))) : std::nullopt;
}

std::string command_line_of(std::string_view command, const Arguments& arguments) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("+,-./:=@_").find(c) != std::string_view::npos;
  };
  std::string line = fmt::format("quadrille {}", command);
  for (const std::string& word : arguments.words()) {
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? R"('\'')" : std::string(1, c);
    line += ' ' + (!word.empty() && std::ranges::all_of(word, is_plain) ? word : quoted + '\'');
  }
  return line;
}

}  // namespace quadrille::cli
