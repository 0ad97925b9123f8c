#include "io/input.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>
#include <utility>

#include "io/archive.hpp"
#include "io/unicode.hpp"

namespace quadrille::io {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{128} << 10U;

[[noreturn]] void fail_with_errno(const std::string& name) {
  const int error = errno;
  throw InputError(
      name + ": " +
      (error == EISDIR ? "this is a folder, not a file" : std::generic_category().message(error)));
}

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' && (c < '\t' || c > '\r'); }

/// A file or a pipe. A file never pauses. A pipe has paused at once if it last gave a few bytes, as a program
/// does that waits for its answer; one that gives whole blocks is most likely just slower than we are.
struct Stream {
  static constexpr int kLongWait =
      100;  // Milliseconds. Also at first, to tell a lone puzzle by the input's end.
  static constexpr int kShortWait = 20;
  static constexpr ssize_t kWholeBlock = 4096;

  std::string name;
  int descriptor;
  std::function<void()> on_pause;
  bool is_first = true;
  int wait = kLongWait;

  /// read() returns what a pipe has so far, and returns early on Ctrl-C; fread() would wait.
  std::size_t read_some(std::span<char> buffer) {
    for (pollfd source{descriptor, POLLIN, 0}; on_pause; wait = kLongWait) {
      const int ready = poll(&source, 1, wait);
      if (ready > 0) break;
      if (ready < 0 && errno != EINTR) fail_with_errno(name);
      on_pause();
    }
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count < 0) fail_with_errno(name);
    wait = count < kWholeBlock ? 0 : kShortWait;
    if (std::exchange(is_first, false)) wait = kLongWait;
    return static_cast<std::size_t>(count);
  }
};

}  // namespace

Input Input::open(const std::string& path, std::function<void()> on_pause) {
  const std::string name = path == "-" ? "(standard input)" : path;
  std::shared_ptr<std::FILE> file;
  if (path != "-") {
    std::FILE* const opened = std::fopen(path.c_str(), "rb");
    if (opened == nullptr) fail_with_errno(name);
    file.reset(opened, [](std::FILE* own) { static_cast<void>(std::fclose(own)); });
    refuse_zip_of_many(name, fileno(opened));
  }
  const auto bytes = [file,
                      stream = Stream{name, file ? fileno(file.get()) : STDIN_FILENO, std::move(on_pause)}](
                         std::span<char> buffer) mutable { return stream.read_some(buffer); };
  return {name, as_utf8(unpacked(name, bytes))};
}

Input Input::from_text(std::string name, std::string text) {
  auto bytes = [text = std::move(text), given = std::size_t{0}](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size(), given);
    given += count;
    return count;
  };
  ByteSource source = as_utf8(unpacked(name, std::move(bytes)));
  return {std::move(name), std::move(source)};
}

std::optional<std::string_view> Input::next_line() {
  const std::optional<std::string_view> line = peek_line(0);
  if (line) {
    begin_ = std::min(begin_ + line->size() + 1, end_);
    ++line_number_;
    if (watcher_) watcher_(line_number_, *line);
  }
  return line;
}

std::optional<std::string_view> Input::peek_line(std::size_t offset) {
  for (std::size_t searched = 0;;) {
    const std::string_view unread(buffer_.data() + std::min(begin_ + offset, end_), buffer_.data() + end_);
    const std::size_t length = std::min(unread.find('\n', searched), unread.size());
    if (length > kMaxLineBytes) {
      line_number_ += 1 + std::count(buffer_.data() + begin_, buffer_.data() + begin_ + offset, '\n');
      fail(fmt::format("the line is longer than the limit of {} MB", kMaxLineBytes >> 20U));
    }
    if (length < unread.size() || (at_end_ && length != 0)) return unread.substr(0, length);
    if (at_end_) return std::nullopt;
    searched = length;
    at_end_ = !refill();
  }
}

void Input::fail(std::string_view cause) const {
  throw InputError(fmt::format("{}:{}: {}", name_, line_number_, cause));
}

bool Input::refill() {
  const bool is_first = buffer_.empty();
  if (begin_ != 0) std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  buffer_.resize(std::max(buffer_.size(), end_ + kBlockBytes));
  const std::span<char> room(buffer_.data() + end_, kBlockBytes);
  const std::span<char> block = room.first(source_(room));
  if (is_first) refuse_if_binary(block);
  end_ += unify_line_ends(block);
  return !block.empty();
}

/// Rewrites CRLF and CR as LF, and returns the new length.
std::size_t Input::unify_line_ends(std::span<char> block) {
  if (!after_carriage_return_ &&
      std::string_view(block.data(), block.size()).find('\r') == std::string_view::npos) {
    return block.size();
  }
  std::size_t length = 0;
  bool after_return = after_carriage_return_;
  for (const char c : block) {
    block[length] = c == '\r' ? '\n' : c;
    length += after_return && c == '\n' ? 0 : 1;
    after_return = c == '\r';
  }
  after_carriage_return_ = after_return;
  return length;
}

void Input::refuse_if_binary(std::span<const char> block) const {
  const auto start = block.first(std::min<std::size_t>(block.size(), 4096));
  if (std::string_view(start.data(), start.size()).starts_with("\x93NUMPY"))
    throw InputError(name_ +
                     ": NumPy's .npy and .npz files are not read; write the array with numpy.savetxt");
  const auto controls = static_cast<std::size_t>(std::ranges::count_if(start, is_control));
  if (controls > 2 && controls * 32 > start.size()) {
    throw InputError(
        name_ +
        ": this is not text; unpack a 7z or rar archive, save a workbook as CSV, and save UTF-16 with "
        "a byte-order mark");
  }
}

std::string quote(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  std::string shown(text.substr(0, kLongest));
  std::ranges::replace_if(
      shown, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }, '?');
  return fmt::format("'{}{}'", shown, text.size() > kLongest ? "..." : "");
}

}  // namespace quadrille::io
