// Ctrl-C, SIGTERM and SIGHUP. The first asks the program to stop and write what it has; a second ends it.
#pragma once

#include <atomic>

namespace quadrille::cli {

/// Catches them from now on, and returns the flag that the first one sets. A signal that is ignored, as
/// under nohup, stays ignored.
std::atomic<bool>& catch_signals();

/// If a signal was caught, this ends the process by it. A shell leaves its loop only if the command died of
/// Ctrl-C, and not if it exited with 130.
void end_if_signalled();

}  // namespace quadrille::cli
