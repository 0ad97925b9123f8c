#include "cli/command.hpp"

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
  return static_cast<int>(quadrille::cli::run_program({argv + 1, argv + argc}));
}
