#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "cli/signals.hpp"
#include "report/text_table.hpp"

namespace quadrille::cli {
namespace {

constexpr std::size_t kMaxComplaints = 20;
constexpr double kMostSecondsBetweenLines = 600;
constexpr std::size_t kBufferBytes = std::size_t{32} << 10U;

std::string duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 172'800 ? fmt::format("{:.0f} h", seconds / 3600)
                           : fmt::format("{:.3g} days", seconds / 86'400);
}

}  // namespace

Console::Console() : stop_(catch_signals()) {
  try_to_start([&] { ticker_ = std::thread(&Console::tick, this); });
}

Console::~Console() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
    erase_progress();
    drain("");
  }
  closed_.notify_one();
  if (ticker_.joinable()) ticker_.join();
}

void Console::write(std::string_view text) {
  const std::lock_guard lock(mutex_);
  if (pending_.size() + text.size() < kBufferBytes && ticker_.joinable()) {
    pending_ += text;
  } else {
    drain(text);
  }
  throw_if_failed();
}

void Console::flush() {
  const std::lock_guard lock(mutex_);
  drain("");
  throw_if_failed();
}

void Console::say(const std::string& message) { note(report::printable(message) + '\n'); }

void Console::complain(const std::string& message) {
  std::unique_lock lock(mutex_);
  if (++complaints_ > kMaxComplaints) return;
  lock.unlock();
  say(message);
}

void Console::sum_up_complaints() {
  if (complaints_ > kMaxComplaints)
    say(fmt::format("quadrille: {} more messages are not shown", complaints_ - kMaxComplaints));
  complaints_ = 0;
}

void Console::note(std::string_view text) {
  const std::lock_guard lock(mutex_);
  drain("");
  erase_progress();
  write_all(STDERR_FILENO, text);
}

void Console::log_progress() {
  const std::lock_guard lock(mutex_);
  next_line_at_ = 1;
}

void Console::resume_after(double seconds) {
  const std::lock_guard lock(mutex_);
  earlier_seconds_ = seconds;
}

Activity Console::activity() {
  return [this](std::string_view doing) {
    const std::lock_guard lock(mutex_);
    doing_ = doing;
  };
}

void Console::count_done(std::size_t puzzles) {
  const std::lock_guard lock(mutex_);
  puzzles_done_ += puzzles;
  progress_ = 0;
  doing_.clear();
}

void Console::tick() {
  const bool on_terminal = isatty(STDERR_FILENO) != 0;
  std::unique_lock lock(mutex_);
  while (!closed_.wait_for(lock, std::chrono::milliseconds(100), [&] { return closing_; })) {
    drain("");
    const double now = seconds();
    if (on_terminal && now >= 1) {
      write_all(STDERR_FILENO, '\r' + progress_line() + "\x1B[K");
      progress_shown_ = true;
    } else if (now >= next_line_at_) {
      write_all(STDERR_FILENO, "quadrille: " + progress_line() + '\n');
      next_line_at_ = now + std::clamp(now / 4, 1.0, kMostSecondsBetweenLines);
    }
  }
}

/// Writes what is pending, and then `text`.
void Console::drain(std::string_view text) {
  for (const std::string_view part : {std::string_view(pending_), text}) {
    if (part.empty() || write_error_ != 0) continue;
    erase_progress();
    write_error_ = write_all(STDOUT_FILENO, part);
  }
  pending_.clear();
  if (write_error_ != 0) stop_ = true;
}

void Console::throw_if_failed() const {
  if (write_error_ == EPIPE) throw ClosedPipe();
  if (write_error_ != 0)
    throw std::system_error(write_error_, std::generic_category(), "cannot write the output");
}

void Console::erase_progress() {
  if (progress_shown_) write_all(STDERR_FILENO, "\r\x1B[K");
  progress_shown_ = false;
}

std::string Console::progress_line() const {
  const double elapsed = earlier_seconds_ + seconds();
  const double share = progress_;
  std::string line = duration(elapsed);
  if (puzzles_done_ != 0)
    line += fmt::format(", {} done, {:.0f} a second", puzzles_done_,
                        static_cast<double>(puzzles_done_) / elapsed);
  if (!doing_.empty()) line += ", " + doing_;
  if (share <= 0) return line;
  if (puzzles_done_ != 0) return line + fmt::format(", {:.0f}% of the next", 100 * share);
  return line +
         fmt::format(", {:.1f}% done, about {} left", 100 * share, duration(elapsed * (1 - share) / share));
}

}  // namespace quadrille::cli
