#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "io/structured_readers.hpp"

namespace quadrille::io {
namespace {

std::string_view without_prefix(std::string_view name) { return name.substr(name.find(':') + 1); }

/// An element is a member of its parent: a string if it has text alone, and otherwise an object.
class Walker {
 public:
  Walker(std::string_view text, std::size_t first_line, Document& document, const ReadOptions& options)
      : text_(text), line_(first_line), document_(document), options_(options) {}

  void visit(pugi::xml_node element) {
    const std::size_t line = line_at(element.offset_debug());
    const std::string_view name = without_prefix(element.name());
    const pugi::xml_node child = element.first_child();
    const bool is_string = child.empty()
                               ? role_of(name, options_) == Role::puzzle
                               : child == element.last_child() && child.type() != pugi::node_element;
    document_.key(name);
    if (is_string && element.first_attribute().empty()) {
      document_.scalar(line, child.value());
      return;
    }
    // As in <grid type="solution">. A game that its player has solved has such a label too, but keeps its
    // blanks.
    const bool is_solved = std::any_of(
        element.attributes_begin(), element.attributes_end(),
        [&](pugi::xml_attribute label) { return role_of(label.value(), options_) == Role::solution; });
    bool is_passed_over = false;
    const auto add = [&](std::string_view key, std::string_view value) {
      if (is_solved && value.size() >= kShortestPuzzle &&
          count_blanks(cells_of(value.substr(0, 16384))) == 0) {
        is_passed_over = true;
        return;
      }
      document_.key(key);
      document_.scalar(line_, value);
    };
    document_.open(line, false);
    for (const pugi::xml_attribute attribute : element.attributes())
      add(without_prefix(attribute.name()), attribute.value());
    for (const pugi::xml_node node : element.children()) {
      if (node.type() == pugi::node_element) {
        visit(node);
      } else {
        line_at(node.offset_debug());
        add(name, node.value());
      }
    }
    document_.close(is_passed_over);
  }

  /// Offsets must come in ascending order.
  std::size_t line_at(std::ptrdiff_t offset) {
    const std::size_t end =
        std::clamp<std::size_t>(std::max<std::ptrdiff_t>(offset, 0), counted_, text_.size());
    line_ += std::ranges::count(text_.substr(counted_, end - counted_), '\n');
    counted_ = end;
    return line_;
  }

 private:
  std::string_view text_;
  std::size_t counted_ = 0;
  std::size_t line_;
  Document& document_;
  const ReadOptions& options_;
};

}  // namespace

void read_xml(Input& input, std::string_view first, Document& document, const ReadOptions& options) {
  const std::size_t first_line = input.line_number();
  std::string text(first);
  while (const std::optional<std::string_view> line = input.next_line()) {
    text.append("\n").append(*line);
    if (text.size() > kMaxXmlBytes)
      input.fail(fmt::format("the XML is larger than the limit of {} MB", kMaxXmlBytes >> 20U));
  }
  // Each tag costs the parser some 100 bytes, however short it is.
  constexpr std::ptrdiff_t kMaxTags = 4'000'000;
  if (std::ranges::count(text, '<') > kMaxTags)
    input.fail(fmt::format("the XML has more than the limit of {} tags", kMaxTags));

  pugi::xml_document tree;
  const pugi::xml_parse_result result =
      tree.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  // After an error the tree holds all that came before it.
  Walker walker(text, first_line, document, options);
  document.open(first_line, false);
  for (const pugi::xml_node node : tree.children()) {
    if (node.type() == pugi::node_element) walker.visit(node);
  }
  document.close();
  if (!result) {
    document.abandon(walker.line_at(result.offset),
                     fmt::format("the XML is broken from here on: {}", result.description()));
  }
}

}  // namespace quadrille::io
