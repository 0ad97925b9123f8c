#include <atomic>
#include <cstdio>
#include <cstdlib>

#include "cli/command.hpp"
#include "cli/signals.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

int main(int argc, char** argv) {
#ifdef __GLIBC__
  // By default each chunk's few megabytes go back to the system and are faulted in again, which takes a third
  // of the time of `check`.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
#endif
  // Should nauty run out of memory after all, it exits with the status that here means "no solution".
  static std::atomic<bool> is_running = true;
  std::atexit([] {
    if (!is_running) return;
    std::fputs("quadrille: out of memory\n", stderr);
    std::_Exit(static_cast<int>(quadrille::cli::Status::faulty));
  });
  const quadrille::cli::Status status = quadrille::cli::run_program({argv + 1, argv + argc});
  is_running = false;
  quadrille::cli::end_if_signalled();
  return static_cast<int>(status);
}
