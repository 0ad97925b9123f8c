#include "run/compare/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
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

pid_t spawn(std::string command, const TemporaryFile& input, const TemporaryFile& output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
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

/// `start` makes the child, in a process group of its own, and gives it the file for its output.
ProcessResult supervise(const std::function<pid_t(const TemporaryFile&)>& start, const Budget& budget,
                        std::size_t max_output) {
  const TemporaryFile out;
  const Meter meter(Job{.budget = budget});
  const Stopwatch stopwatch;
  const pid_t child = start(out);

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
    if (meter.expired()) result.failure = fmt::format("timed out after {:g} s", budget.seconds);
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
  return supervise([&](const TemporaryFile& out) { return spawn(command, in, out); }, budget, max_output);
}

ProcessResult run_forked(const std::function<void(int)>& work, const Budget& budget) {
  const auto start = [&](const TemporaryFile& out) {
    const pid_t child = fork();
    if (child < 0) throw std::system_error(errno, std::generic_category(), "starting a process");
    setpgid(child, child);  // Both do it, so that it is done whichever runs first.
    if (child != 0) return child;
    [&]() noexcept { work(out.descriptor()); }();  // An exception must not climb into the parent's code.
    _exit(0);
  };
  return supervise(start, budget, SIZE_MAX);
}

}  // namespace quadrille::run
