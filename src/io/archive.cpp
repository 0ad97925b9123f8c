#include "io/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>
#include <utility>

namespace quadrille::io {
namespace {

using Archive = std::unique_ptr<archive, decltype(&archive_read_free)>;

constexpr std::string_view kZipSignature = "PK\3\4";
/// libarchive would wait for more bytes than a pipe may have, so it is given only what begins like these.
/// The last is the frame with which parallel zstd begins.
constexpr std::array<std::string_view, 6> kSignatures = {kZipSignature, "\x1F\x8B",   "BZh",
                                                         "\3757zXZ",    "(\xB5/\xFD", "P*M\x18"};

[[noreturn]] void fail_with_many(const std::string& name) {
  throw InputError(name + ": this archive holds more than one file; unpack it, or save a workbook as CSV");
}

/// Passes over folders and the notes that macOS adds. Returns libarchive's status.
int find_next_file(archive* packed) {
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(packed, &entry);
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) return status;
    const char* const path = archive_entry_pathname(entry);
    const bool is_note = path != nullptr && std::string_view(path).starts_with("__MACOSX/");
    if (archive_entry_filetype(entry) == AE_IFREG && !is_note) return ARCHIVE_OK;
  }
}

class Unpacker {
 public:
  Unpacker(std::string name, ByteSource source) : name_(std::move(name)), source_(std::move(source)) {}

  std::size_t read(std::span<char> buffer) {
    if (!std::exchange(started_, true)) start();
    if (ended_ && unread_.empty()) return 0;
    if (packed_) return unpack(buffer);
    if (unread_.empty()) return source_(buffer);
    const std::size_t count = unread_.copy(buffer.data(), buffer.size());
    unread_.remove_prefix(count);
    return count;
  }

 private:
  void start() {
    const auto could_become = [&](std::string_view signature) { return signature.starts_with(unread_); };
    while (!ended_ && std::ranges::any_of(kSignatures, could_become)) {
      const std::size_t count = source_(std::span(raw_).subspan(unread_.size()));
      unread_ = {raw_.data(), unread_.size() + count};
      ended_ = count == 0;
    }
    const auto begins = [&](std::string_view signature) { return unread_.starts_with(signature); };
    if (std::ranges::none_of(kSignatures, begins)) return;

    packed_.reset(archive_read_new());
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd,
                               archive_read_support_format_zip_streamable, archive_read_support_format_tar,
                               archive_read_support_format_raw, archive_read_support_format_empty}) {
      support(packed_.get());
    }
    if (archive_read_open(packed_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
    ended_ = !has_next_file();
  }

  std::size_t unpack(std::span<char> buffer) {
    const la_ssize_t count = archive_read_data(packed_.get(), buffer.data(), buffer.size());
    if (count < 0) fail();
    if (count == 0 && has_next_file()) fail_with_many(name_);
    ended_ = count == 0;
    return count;
  }

  bool has_next_file() {
    const int status = find_next_file(packed_.get());
    if (status < ARCHIVE_OK) fail();
    return status == ARCHIVE_OK;
  }

  /// An exception must not pass through C, so it waits in `fault_`.
  static la_ssize_t supply(archive* /*packed*/, void* unpacker, const void** block) {
    Unpacker& self = *static_cast<Unpacker*>(unpacker);
    *block = self.raw_.data();
    try {
      return static_cast<la_ssize_t>(self.unread_.empty() ? self.source_(self.raw_)
                                                          : std::exchange(self.unread_, {}).size());
    } catch (...) {
      self.fault_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  [[noreturn]] void fail() const {
    if (fault_) std::rethrow_exception(fault_);
    const char* const cause = archive_error_string(packed_.get());
    throw InputError(fmt::format("{}: cannot unpack this any further: {}", name_,
                                 cause != nullptr ? cause : "it is damaged or cut short"));
  }

  std::string name_;
  ByteSource source_;
  std::array<char, 65536> raw_{};
  std::string_view unread_;  // Of the bytes that start() looked at.
  bool started_ = false;
  bool ended_ = false;
  std::exception_ptr fault_;
  Archive packed_{nullptr, archive_read_free};
};

}  // namespace

ByteSource unpacked(std::string name, ByteSource source) {
  return [unpacker = std::make_shared<Unpacker>(std::move(name), std::move(source))](std::span<char> buffer) {
    return unpacker->read(buffer);
  };
}

void refuse_zip_of_many(const std::string& name, int descriptor) {
  std::string start(kZipSignature.size(), ' ');
  if (pread(descriptor, start.data(), start.size(), 0) < 0 || start != kZipSignature) return;
  const Archive zip(archive_read_new(), archive_read_free);
  archive_read_support_format_zip_seekable(zip.get());
  int files = 0;
  if (archive_read_open_fd(zip.get(), descriptor, 4096) == ARCHIVE_OK) {
    while (files < 2 && find_next_file(zip.get()) == ARCHIVE_OK) ++files;
  }
  if (files > 1) fail_with_many(name);
  lseek(descriptor, 0, SEEK_SET);
}

}  // namespace quadrille::io
