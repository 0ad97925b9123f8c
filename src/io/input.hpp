// A file, standard input or a string, as numbered lines of UTF-8.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "io/system.hpp"
#include "quadrille/files.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20U;

/// Bytes that are not UTF-8 are refused wherever their meaning matters. In a title or a note it does not.
inline constexpr const char* kNotUtf8 =
    "this is not UTF-8 text; save the file as UTF-8 (in Excel, as CSV UTF-8)";

class Input {
 public:
  /// `-` is standard input. While a pipe is silent, `on_pause` is called now and then. It may throw.
  static Input open(const std::string& path, std::function<void()> on_pause = {});
  static Input from_text(std::string name, std::string text);

  /// Without its line end, which may be LF, CRLF or CR. Valid until the next call.
  std::optional<std::string_view> next_line();
  /// The same without moving on.
  std::optional<std::string_view> peek_line();
  /// Passes over the lines above this one.
  void skip_to(std::size_t line);

  /// What is read while this lives will be read again. Meanwhile a fault looks like the end, and so does
  /// whatever lies more than 64 MB ahead.
  class Lookahead {
   public:
    explicit Lookahead(Input& input);
    ~Lookahead();
    Lookahead(const Lookahead&) = delete;
    Lookahead& operator=(const Lookahead&) = delete;

   private:
    Input& input_;
    std::size_t line_number_;
  };

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t line_number() const { return line_number_; }

  /// Throws an InputError about a line; by default the current one.
  [[noreturn]] void fail(std::string_view cause, std::size_t line = 0) const;
  /// The same about the whole input. If a fault has cut that short, it is the likelier cause, and is thrown
  /// instead.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  Input(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {}

  void refill();

  std::string name_;
  ByteSource source_;
  std::string text_;           // The latest blocks, with LF for their line ends.
  std::size_t forgotten_ = 0;  // The number of bytes before those.
  std::size_t unread_ = 0;     // A place in `text_`.
  std::size_t line_number_ = 0;
  std::vector<std::size_t>
      returns_;  // The place to which each Lookahead will go back, from the file's start.
  std::optional<char> last_byte_;
  bool at_end_ = false;
  std::exception_ptr fault_;
};

/// A piece of the user's text, fit to stand in a message: quoted, short, and free of control characters.
std::string quote(std::string_view text);

}  // namespace quadrille::io
