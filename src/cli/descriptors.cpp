#include "cli/descriptors.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <ostream>
#include <system_error>

namespace quadrille::cli {
namespace {

class DescriptorBuffer final : public std::streambuf {
 public:
  explicit DescriptorBuffer(int descriptor) : descriptor_(descriptor) { clear(); }
  [[nodiscard]] int error() const { return error_; }

 protected:
  int sync() override {
    if (error_ == 0) error_ = write_all(descriptor_, {pbase(), pptr()});
    clear();
    return error_ == 0 ? 0 : -1;
  }

  int_type overflow(int_type c) override {
    if (sync() != 0) return traits_type::eof();
    return c == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(c));
  }

 private:
  void clear() { setp(block_.data(), block_.data() + block_.size()); }

  int descriptor_;
  int error_ = 0;
  std::array<char, 32'768> block_{};
};

}  // namespace

int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd room{descriptor, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

void write_stream(int descriptor, const std::string& name, const std::function<void(std::ostream&)>& fill) {
  DescriptorBuffer buffer(descriptor);
  std::ostream stream(&buffer);
  stream.exceptions(std::ios::badbit);  // A failed write ends `fill`.
  try {
    fill(stream);
    stream.flush();
  } catch (...) {
    if (buffer.pubsync() == 0) throw;
    if (buffer.error() == EPIPE) throw ClosedPipe();
    throw std::system_error(buffer.error(), std::generic_category(), "cannot write " + name);
  }
}

}  // namespace quadrille::cli
