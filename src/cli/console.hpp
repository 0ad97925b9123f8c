// All that the program writes: results, messages and the progress line. Any thread may use it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "cli/descriptors.hpp"
#include "support/meter.hpp"

namespace quadrille::cli {

class Console {
 public:
  /// Catches the signals of signals.hpp from now on.
  Console();
  ~Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  /// To standard output, within a tenth of a second. Both throw if a write has failed.
  void write(std::string_view text);
  void flush();

  /// A line on standard error.
  void say(const std::string& message);
  /// The same, for messages that may come in floods: after twenty they are only counted.
  void complain(const std::string& message);
  void sum_up_complaints();
  /// To standard error, as it is.
  void note(std::string_view text);

  /// Set by a signal, and by a failed write, since then there is no point in searching on.
  [[nodiscard]] const std::atomic<bool>& stop_flag() const { return stop_; }
  [[nodiscard]] bool stopped() const { return stop_; }

  /// Shown on a terminal once the run has lasted a second.
  Progress& progress() { return progress_; }
  /// Elsewhere than on a terminal it is then written as whole lines, ever more rarely.
  void log_progress();
  /// The share done includes that of earlier runs, which took so long.
  void resume_after(double seconds);
  Activity activity();
  void count_done(std::size_t puzzles);

  [[nodiscard]] double seconds() const { return stopwatch_.seconds(); }

 private:
  void tick();
  void drain(std::string_view text);
  void throw_if_failed() const;
  void erase_progress();
  [[nodiscard]] std::string progress_line() const;

  std::atomic<bool>& stop_;
  Stopwatch stopwatch_;
  Progress progress_ = 0;
  std::mutex mutex_;  // Guards what follows.
  std::condition_variable closed_;
  bool closing_ = false;
  std::string pending_;
  std::string doing_;
  int write_error_ = 0;
  std::size_t complaints_ = 0;
  std::size_t puzzles_done_ = 0;
  bool progress_shown_ = false;
  double next_line_at_ = HUGE_VAL;
  double earlier_seconds_ = 0;
  std::thread ticker_;
};

}  // namespace quadrille::cli
