#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "io/structured_readers.hpp"
#include "io/table.hpp"

namespace quadrille::io {
namespace {

class Walker final : public pugi::xml_tree_walker {
 public:
  Walker(std::string_view text, std::size_t first_line, Decoder& decoder)
      : text_(text), line_(first_line), decoder_(decoder) {}

  bool for_each(pugi::xml_node& node) override {
    const std::size_t line = line_at(node.offset_debug());
    if (static_cast<std::size_t>(depth()) >= kMaxNesting) {
      decoder_.reject(line, fmt::format("the XML is nested deeper than the limit of {}", kMaxNesting));
      return false;
    }
    const bool is_solved = is_labelled_solution(node);
    for (const pugi::xml_attribute attribute : node.attributes()) {
      const bool is_lost =
          *attribute.value() == '\0' && role_of(attribute.name(), decoder_.options()) == Role::puzzle;
      if (is_lost) decoder_.reject(line, "the puzzle is empty");
      consider(line, attribute.name(), attribute.value(), is_solved);
    }
    const bool is_first_text = node.type() != pugi::node_element && node == node.parent().first_child();
    consider(line, node.parent().name(), node.value(), is_first_text && is_labelled_solution(node.parent()));
    return true;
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
  /// As in <grid type="solution">.
  [[nodiscard]] bool is_labelled_solution(pugi::xml_node element) const {
    return std::any_of(element.attributes_begin(), element.attributes_end(), [&](pugi::xml_attribute label) {
      return role_of(label.value(), decoder_.options()) == Role::solution;
    });
  }

  void consider(std::size_t line, std::string_view name, std::string_view value, bool is_solved) {
    const Role role = role_of(name, decoder_.options());
    if (role == Role::solution || (role != Role::puzzle && !decoder_.options().column.empty())) return;
    const Cells cells = cells_of(value.substr(0, 16384));
    // A game that its player has solved carries such a label too, but keeps its blanks.
    if (is_solved && std::ranges::none_of(cells, is_blank_mark)) return;
    if (role == Role::puzzle ? cells.size() >= 15
                             : cells.size() > kLongestRow && decoder_.looks_like_cells(cells)) {
      decoder_.accept(line, cells);
    }
  }

  std::string_view text_;
  std::size_t counted_ = 0;
  std::size_t line_;
  Decoder& decoder_;
};

}  // namespace

void read_xml(Input& input, std::string_view first, Decoder& decoder) {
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

  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  Walker walker(text, first_line, decoder);
  // After an error the document holds all that came before it.
  if (document.traverse(walker) && !result) {
    decoder.reject(walker.line_at(result.offset),
                   fmt::format("the XML is broken from here on: {}", result.description()));
  }
}

}  // namespace quadrille::io
