#include "io/input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace quadrille::io {

Input Input::from_text(std::string name, std::string text) {
  return {std::move(name), [text = std::move(text), given = std::size_t{0}]() mutable {
            const std::string_view block = std::string_view(text).substr(given, 65536);
            given += block.size();
            return block;
          }};
}

std::optional<std::string_view> Input::next_line() {
  for (std::size_t searched = 0;; refill()) {
    const std::string_view unread = std::string_view(text_).substr(unread_);
    const std::size_t length = std::min(unread.find('\n', searched), unread.size());
    if (length > kMaxLineBytes) break;
    if (length < unread.size() || (at_end_ && length != 0)) {
      unread_ += std::min(length + 1, unread.size());
      ++line_number_;
      return unread.substr(0, length);
    }
    if (at_end_ || fault_ || (!returns_.empty() && unread_ > kMaxLineBytes)) break;
    searched = length;
  }
  if (!returns_.empty()) return std::nullopt;
  if (fault_) std::rethrow_exception(fault_);
  if (unread_ != text_.size())
    fail(fmt::format("the line is longer than the limit of {} MB", kMaxLineBytes >> 20U), line_number_ + 1);
  return std::nullopt;
}

std::optional<std::string_view> Input::peek_line() {
  const Lookahead lookahead(*this);
  return next_line();
}

void Input::skip_to(std::size_t line) {
  while (line_number_ + 1 < line && next_line()) continue;
}

Input::Lookahead::Lookahead(Input& input) : input_(input), line_number_(input.line_number_) {
  input.returns_.push_back(input.forgotten_ + input.unread_);
}

Input::Lookahead::~Lookahead() {
  input_.unread_ = input_.returns_.back() - input_.forgotten_;
  input_.returns_.pop_back();
  input_.line_number_ = line_number_;
}

void Input::fail(std::string_view cause, std::size_t line) const {
  throw InputError(fmt::format("{}:{}: {}", name_, line != 0 ? line : line_number_, cause));
}

void Input::refuse(const std::string& cause) const {
  if (fault_) std::rethrow_exception(fault_);
  throw InputError(name_ + ": " + cause);
}

void Input::refill() try {
  if (!last_byte_) source_ = as_text(name_, std::move(source_));
  std::string_view block = source_();
  at_end_ = block.empty();
  if (at_end_) return;
  const std::optional<char> before = std::exchange(last_byte_, block.back());
  if (!before && block.substr(0, 64).find('\0') < block.find_first_of("\r\n"))
    refuse("this is not text; save it as UTF-8, a workbook as CSV, or a .npy array with numpy.savetxt");
  if (!before && block.starts_with("\uFEFF")) block.remove_prefix(3);
  if (before == '\r' && block.starts_with('\n')) block.remove_prefix(1);
  const std::size_t done = returns_.empty() ? unread_ : returns_.front() - forgotten_;
  text_.erase(0, done);
  forgotten_ += done;
  unread_ -= done;
  for (std::size_t end = block.find('\r'); end != std::string_view::npos; end = block.find('\r')) {
    text_.append(block.substr(0, end)) += '\n';
    block.remove_prefix(end + (block.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  text_ += block;
} catch (const InputError&) {
  fault_ = std::current_exception();
}

std::string quote(std::string_view text) {
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length != 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // Within a letter.
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == '\x7F'; }, '?');
  return fmt::format("'{}{}'", shown, length < text.size() ? "..." : "");
}

}  // namespace quadrille::io
