#include "report/pages.hpp"

namespace quadrille::report {
namespace {

constexpr std::string_view kCompareHtml =
#include "embedded/compare.html.inc"
    ;
constexpr std::string_view kSharedScript =
#include "embedded/dom.js.inc"
    ;
constexpr std::string_view kCompareScript =
#include "embedded/canvas.js.inc"
#include "embedded/plots.js.inc"
// The script that runs comes last.
#include "embedded/compare.js.inc"
    ;
constexpr std::string_view kTraceHtml =
#include "embedded/trace.html.inc"
    ;
constexpr std::string_view kTraceScript =
#include "embedded/board.js.inc"
#include "embedded/links.js.inc"
#include "embedded/narration.js.inc"
#include "embedded/panel.js.inc"
#include "embedded/player.js.inc"
#include "embedded/problem.js.inc"
#include "embedded/replay.js.inc"
#include "embedded/trace.js.inc"
    ;
constexpr std::string_view kStyle =
#include "embedded/style.css.inc"
    ;
constexpr std::string_view kCompareStyle =
#include "embedded/compare.css.inc"
    ;
constexpr std::string_view kTraceStyle =
#include "embedded/trace.css.inc"
    ;

void replace(std::string& page, std::string_view marker, const std::string& content) {
  page.replace(page.find(marker), marker.size(), content);
}

}  // namespace

std::string fill_page(Page page, std::string_view json) {
  // In JSON a '<' can only stand within a string. Escaped, it cannot close the element or open a comment.
  std::string data;
  for (const char c : json) data += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
  std::string html(page == Page::compare ? kCompareHtml : kTraceHtml);
  replace(html, "<!-- style -->",
          "<style>\n" + std::string(kStyle).append(page == Page::compare ? kCompareStyle : kTraceStyle) +
              "</style>");
  replace(html, "<!-- scripts -->",
          R"(<script id="data" type="application/json">)" + data + "</script>\n<script>\n\"use strict\";\n" +
              std::string(kSharedScript).append(page == Page::compare ? kCompareScript : kTraceScript) +
              "</script>");
  return html;
}

bool begins_a_page(std::string_view text) {
  return text.starts_with("<!DOCTYPE html>") && text.find("<title>Quadrille: ") != std::string_view::npos;
}

}  // namespace quadrille::report
