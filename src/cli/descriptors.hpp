// Writing to an open file descriptor, without losing a byte.
#pragma once

#include <exception>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace quadrille::cli {

/// The reader of our output has gone. The run ends without a word.
struct ClosedPipe : std::exception {};

/// Returns errno, or zero. It goes on after a signal, and waits for room if the descriptor is non-blocking.
int write_all(int descriptor, std::string_view text);

/// Writes what `fill` puts into the stream, even if `fill` then throws. A failed write throws ClosedPipe, or
/// std::system_error with `name` in its message.
void write_stream(int descriptor, const std::string& name, const std::function<void(std::ostream&)>& fill);

}  // namespace quadrille::cli
