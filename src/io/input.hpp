// A file, standard input or a string, as numbered lines of UTF-8.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "quadrille/files.hpp"

namespace quadrille::io {

inline constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20U;

using quadrille::InputError;

/// Fills some of the buffer and returns how much; zero at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;

class Input {
 public:
  /// `-` is standard input.
  /// While a pipe or a terminal has nothing more to give, `on_pause` is called now and then. It may throw.
  static Input open(const std::string& path, std::function<void()> on_pause = {});
  static Input from_text(std::string name, std::string text);

  /// Without its line end, which may be LF, CRLF or CR. Valid until the next call.
  std::optional<std::string_view> next_line();

  /// The line that begins so many bytes after the current one, without moving on. Valid until the next call.
  std::optional<std::string_view> peek_line(std::size_t offset);

  /// next_line() will show each line to `watcher` first, with its number.
  using Watcher = std::function<void(std::size_t, std::string_view)>;
  void watch_lines(Watcher watcher) { watcher_ = std::move(watcher); }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t line_number() const { return line_number_; }

  /// Throws an InputError about the current line.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  Input(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {}

  bool refill();
  std::size_t unify_line_ends(std::span<char> block);
  void refuse_if_binary(std::span<const char> block) const;

  std::string name_;
  ByteSource source_;
  Watcher watcher_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;  // The unread bytes.
  std::size_t end_ = 0;
  std::size_t line_number_ = 0;
  bool after_carriage_return_ = false;
  bool at_end_ = false;
};

/// A piece of the user's text, fit to stand in a message: quoted, short, and free of control characters.
std::string quote(std::string_view text);

}  // namespace quadrille::io
