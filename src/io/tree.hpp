// JSON, printed arrays and XML, as trees of arrays and objects whose nodes know their places in the text.
//
// The file is an array of its values, and each is handed over whole, unless it grows *long*. Then it is
// handed over in parts, each with the children that are new, so a file of any length needs little memory.
#pragma once

#include "io/input.hpp"
#include "io/rows.hpp"

namespace quadrille::io {

struct Node {
  enum Kind : std::uint8_t { scalar, array, object };

  Kind kind = scalar;
  std::size_t line = 0;
  std::size_t start = 0;  ///< Its text, less its quotes. That of a null is empty.
  std::size_t end = 0;    ///< Zero while it is open.
  std::string key = {};   ///< In its object.
  bool is_long = false;
  std::vector<Node> children = {};
};

/// A parser calls the public functions, and a reader of the trees overrides the virtual ones.
class Tree {
 public:
  explicit Tree(const Input& source) : input(source) {}
  virtual ~Tree() = default;

  /// Adds to the text, and returns where the addition begins.
  std::size_t extend(std::string_view text);
  /// Throws InputError if it is nested too deeply.
  void open(Node&& container);
  void add(Node&& node);
  void close(std::size_t end);
  /// Returns false, and keeps it, if some of it has been handed over.
  bool drop_open_value();

  /// The value that is open has a syntax error. This must leave no container open.
  virtual void read_broken(std::size_t line, std::string_view text, const std::string& cause) = 0;
  /// A line, or the end of one, that is outside any value.
  virtual void read_stray_text(std::string_view /*text*/) {}
  /// Where in such a text a value begins, if one does.
  [[nodiscard]] virtual std::size_t find_value(std::string_view text) const;
  /// A line less the comments that only this kind of file has.
  [[nodiscard]] virtual std::string_view content_of(std::string_view line) const { return line; }

  [[nodiscard]] std::string_view text_of(const Node& node) const {
    return node.start < forgotten_
               ? ""
               : std::string_view(text_).substr(node.start - forgotten_, node.end - node.start);
  }

  const Input& input;

 protected:
  virtual void read_values(const Node& file) = 0;

  /// Gives read_values() all that the open containers have gained.
  void hand_over();
  /// Its children are its fields. Valid until the next call.
  RawRow row_of(const Node& node);

  std::vector<Node> open_ = {{.kind = Node::array, .line = 1, .is_long = true}};
  std::size_t handed_over_ = 0;  ///< The text before this place is needed no more.

 private:
  void hand_over_if_due();

  Fields fields_;
  std::shared_ptr<Heading> keys_;  // Of the latest row that was an object.
  std::string text_;               // The values, each on one line and without comments,
  std::size_t forgotten_ = 0;      // but for so many bytes at their start.
};

/// The rest of the input. An element is a member of its parent: a string if it has text alone, and otherwise
/// an object.
void parse_xml(Input& input, const ReadOptions& options, Tree& tree);

}  // namespace quadrille::io
