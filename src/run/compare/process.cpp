#include "run/compare/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <future>
#include <memory>
#include <system_error>

#include "support/meter.hpp"

namespace quadrille::run {
namespace {

/// Input and output go through unnamed files. Unlike pipes, they cannot stall either side.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string_view content = "") {
    const bool written =
        file_ && std::fwrite(content.data(), 1, content.size(), file_.get()) == content.size();
    if (!written || std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw std::system_error(errno, std::generic_category(), "a temporary file");
    }
  }

  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

  [[nodiscard]] std::size_t size() const {
    struct stat status{};
    return fstat(descriptor(), &status) == 0 ? status.st_size : 0;
  }

  [[nodiscard]] std::string content() const {
    std::string text(size(), '\0');
    text.resize(std::max<ssize_t>(pread(descriptor(), text.data(), text.size(), 0), 0));
    return text;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), std::fclose};
};

/// In a process group of its own.
pid_t spawn(std::string command, int input, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> arguments = {shell.data(), flag.data(), command.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawn(&child, "/bin/sh", &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "starting /bin/sh");
  return child;
}

/// A shell that kills a process group if this process ends first, however it ends. No signal to our own group
/// reaches the child's, and no handler runs on SIGKILL. The shell notices that its line to us has closed.
class Watchdog {
 public:
  /// Returns once the shell is asleep, so that its start does not disturb the timing of the child.
  Watchdog() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw std::system_error(errno, std::generic_category(), "starting a process");
    line_ = ends[0];
    try {
      shell_ = spawn("exec 2> /dev/null; echo; read group || exit; read end; kill -s KILL -- -$group",
                     ends[1], ends[1]);
    } catch (...) {
      for (const int end : ends) close(end);
      throw;
    }
    close(ends[1]);
    for (char ready = 0; read(line_, &ready, 1) < 0 && errno == EINTR;) {
    }
  }

  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;

  ~Watchdog() {
    kill(shell_, SIGKILL);
    waitpid(shell_, nullptr, 0);
    close(line_);
  }

  void watch(pid_t group) const {
    const std::string text = std::to_string(group) + '\n';
    send(line_, text.data(), text.size(), MSG_NOSIGNAL);
  }

  /// For a forked child, whose copy of the line would keep it open.
  void hang_up() const { close(line_); }

 private:
  int line_ = -1;
  pid_t shell_ = 0;
};

/// `start` makes the child, in a process group of its own, and gives it the file for its output.
ProcessResult supervise(const std::function<pid_t(int, const Watchdog&)>& start, const Budget& budget,
                        std::size_t max_output) {
  const TemporaryFile out;
  // A program that also opens /dev/stdout has a second position in this file, and would overwrite itself.
  fcntl(out.descriptor(), F_SETFL, O_APPEND);
  const Watchdog watchdog;
  const Meter meter(Job{.budget = budget});
  const Stopwatch stopwatch;
  const pid_t child = start(out.descriptor(), watchdog);
  watchdog.watch(child);

  ProcessResult result;
  siginfo_t end{};
  // The child is left unreaped, so that its number still names our group when that is killed.
  std::future<double> seconds = std::async(std::launch::async, [&] {
    while (waitid(P_PID, child, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
    return stopwatch.seconds();
  });
  while (result.failure.empty()) {
    const bool ended = seconds.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
    if (out.size() > max_output) result.failure = "wrote far more than its solutions";
    if (ended) break;
    result.timed_out = result.failure.empty() && meter.expired();
    if (result.timed_out) result.failure = fmt::format("timed out after {:g} s", budget.seconds);
  }
  kill(-child, SIGKILL);
  result.seconds = seconds.get();
  waitpid(child, nullptr, 0);

  // A shell reports its child's signal as 128 plus the number.
  const int signal = end.si_code == CLD_EXITED ? end.si_status - 128 : end.si_status;
  if (result.failure.empty() && signal > 0 && signal < NSIG)
    result.failure = fmt::format("crashed: {}", strsignal(signal));
  if (out.size() <= max_output) result.output = out.content();
  result.exit_status = end.si_status;
  return result;
}

}  // namespace

ProcessResult run_process(const std::string& command, std::string_view input, const Budget& budget,
                          std::size_t max_output) {
  const TemporaryFile in(input);
  const auto start = [&](int output, const Watchdog& /*watchdog*/) {
    return spawn(command, in.descriptor(), output);
  };
  return supervise(start, budget, max_output);
}

ProcessResult run_forked(const std::function<void(int)>& work, const Budget& budget) {
  const auto start = [&](int output, const Watchdog& watchdog) {
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "starting a process");
    setpgid(child, child);  // Both do it, so that it is done whichever runs first.
    if (child != 0) return child;
    watchdog.hang_up();
    [&]() noexcept { work(output); }();  // An exception must not climb into the parent's code.
    _exit(0);
  };
  return supervise(start, budget, SIZE_MAX);
}

}  // namespace quadrille::run
