#include "cli/signals.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdint>
#include <ctime>

namespace quadrille::cli {
namespace {

/// `timeout` signals its child and then its whole group, and wrappers pass on a Ctrl-C that their child has
/// had already. So a signal that comes again within this time is the same request.
constexpr std::int32_t kEchoMilliseconds = 100;

struct Arrival {
  int signal = 0;
  std::uint32_t milliseconds = 0;
};
static_assert(std::atomic<Arrival>::is_always_lock_free, "a signal handler may take no lock");

struct Signals {
  std::atomic<bool> stop = false;
  std::atomic<Arrival> first = Arrival{};
};

/// A signal handler takes no argument of ours, so this one object has to be static.
Signals& signals() {
  static Signals caught;
  return caught;
}

[[noreturn]] void die_of(int signal) {
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
  _exit(128 + signal);  // The first process of a container survives its own signals.
}

void on_signal(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const Arrival now{signal, static_cast<std::uint32_t>((time.tv_sec * 1000) + (time.tv_nsec / 1'000'000))};
  Arrival first;
  if (signals().first.compare_exchange_strong(first, now)) {
    signals().stop = true;
    return;
  }
  const auto since_first = static_cast<std::int32_t>(now.milliseconds - first.milliseconds);
  if (signal != first.signal || since_first >= kEchoMilliseconds) die_of(signal);
}

}  // namespace

std::atomic<bool>& catch_signals() {
  std::atomic<bool>& stop = signals().stop;
  struct sigaction action{};
  action.sa_handler = on_signal;
  // NODEFER lets the handler raise its own signal. Without SA_RESTART, a read from a silent pipe ends too.
  action.sa_flags = SA_NODEFER;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    if (inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  return stop;
}

void end_if_signalled() {
  if (const int signal = signals().first.load().signal; signal != 0) die_of(signal);
}

}  // namespace quadrille::cli
