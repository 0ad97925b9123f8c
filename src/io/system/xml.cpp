// XML, through pugixml.

#include <algorithm>
#include <pugixml.hpp>

#include "io/guesses/guesses.hpp"
#include "io/tree.hpp"

namespace quadrille::io {
namespace {

std::string without_prefix(std::string_view name) { return std::string(name.substr(name.find(':') + 1)); }

struct XmlWalker {
  std::string_view unseen;  // Of the text. Its lines are counted as far as
  std::size_t line;
  const ReadOptions& options;
  Tree& tree;
  std::ptrdiff_t seen = 0;

  void visit(pugi::xml_node element) {
    move_to(element.offset_debug());
    const std::string name = without_prefix(element.name());
    const pugi::xml_node child = element.first_child();
    const bool is_string = child.empty()
                               ? role_of(name, options) == Role::puzzle
                               : child == element.last_child() && child.type() != pugi::node_element;
    if (is_string && element.first_attribute().empty()) {
      add(name, child.value());
      return;
    }
    // As in <grid type="solution">. A game that its player has solved has such a label too, but keeps its
    // blanks.
    const bool is_solved = std::ranges::any_of(element.attributes(), [&](pugi::xml_attribute label) {
      const std::string_view value = label.value();
      return std::ranges::any_of(value, is_letter) && role_of(value, options) == Role::solution;
    });
    const auto add_unless_full = [&](const std::string& key, std::string_view value) {
      if (!is_solved || value.size() < kShortestPuzzle || count_blanks(cells_of(value.substr(0, 16384))) != 0)
        add(key, value);
    };
    // Under another key, it is not taken for one of the records that has lost its puzzle.
    tree.open({Node::object, line, tree.extend("<"), 0, is_solved ? name + '.' : name});
    for (const pugi::xml_attribute attribute : element.attributes())
      add_unless_full(without_prefix(attribute.name()), attribute.value());
    for (const pugi::xml_node node : element.children()) {
      move_to(node.offset_debug());
      node.type() == pugi::node_element ? visit(node) : add_unless_full(name, node.value());
    }
    tree.close(tree.extend(">"));
  }

  void add(const std::string& key, std::string_view value) {
    const std::size_t start = tree.extend(std::string(value) + " ");
    tree.add({Node::scalar, line, start, start + value.size(), key});
  }

  void move_to(std::ptrdiff_t offset) {
    const std::string_view passed = unseen.substr(0, std::max<std::ptrdiff_t>(offset - seen, 0));
    line += std::ranges::count(passed, '\n');
    seen += std::ssize(passed);
    unseen.remove_prefix(passed.size());
  }
};

}  // namespace

void parse_xml(Input& input, const ReadOptions& options, Tree& tree) {
  const std::size_t first_line = input.line_number() + 1;
  std::string text(input.next_line().value_or(""));
  while (const std::optional<std::string_view> line = input.next_line()) {
    if (text.append("\n").append(*line).size() > kMaxLineBytes)
      input.fail("the XML is larger than the limit of 64 MB");
  }
  // Each tag costs the parser some 100 bytes, however short it is.
  if (std::ranges::count(text, '<') > 4'000'000)
    input.fail("the XML has more than the limit of 4000000 tags");

  // After an error the document holds all that came before it.
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  XmlWalker walker{text, first_line, options, tree};
  tree.open({Node::object, first_line, tree.extend("<")});
  for (const pugi::xml_node node : document.children()) {
    if (node.type() == pugi::node_element) walker.visit(node);
  }
  tree.close(tree.extend(">"));
  walker.move_to(result.offset);
  if (!result)
    tree.read_broken(walker.line, "", std::string("the XML is broken from here on: ") + result.description());
}

}  // namespace quadrille::io
