#include "cli/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <fstream>
#include <random>

#include "cli/arguments.hpp"
#include "cli/descriptors.hpp"

namespace quadrille::cli {

namespace fs = std::filesystem;

namespace {

/// The 3 of /dev/fd/3 or /proc/self/fd/3.
std::optional<int> descriptor_named(const fs::path& path) {
  std::error_code ignored;
  const std::optional<std::uint64_t> number = parse_integer(path.filename().string());
  if (!number || *number > INT_MAX || !fs::equivalent(path.parent_path(), "/dev/fd", ignored))
    return std::nullopt;
  return static_cast<int>(*number);
}

/// Where the links lead, whether or not a file is there. It stops at the name of a descriptor.
fs::path end_of_links(const std::string& name) {
  fs::path path = fs::absolute(name);
  std::error_code ignored;
  while (!descriptor_named(path) && fs::is_symlink(path, ignored))
    path = path.parent_path() / fs::read_symlink(path);
  return path;
}

/// Standard output or error, if that goes to this file, as in `--zdd log >> log`.
std::optional<int> standard_stream_into(const fs::path& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode)) return std::nullopt;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat stream{};
    if (fstat(descriptor, &stream) == 0 && stream.st_dev == file.st_dev && stream.st_ino == file.st_ino)
      return descriptor;
  }
  return std::nullopt;
}

bool is_open_to_write(int descriptor) {
  const int flags = fcntl(descriptor, F_GETFL);
  return flags >= 0 && (flags & O_ACCMODE) != O_RDONLY;
}

}  // namespace

OutputFile::OutputFile(std::string name, const Kind& kind) : name_(std::move(name)), kind_(kind) {
  std::error_code error;
  const fs::file_status status = fs::status(name_, error);
  if (error == std::errc::too_many_symbolic_link_levels) fail(ELOOP);
  if (name_.empty()) fail(ENOENT);
  if (fs::is_directory(status) || name_.ends_with('/')) fail(EISDIR);

  const fs::path path = end_of_links(name_);
  stream_ = descriptor_named(path);
  if (!stream_) stream_ = standard_stream_into(path);
  if (stream_ && !is_open_to_write(*stream_)) fail(EBADF);
  if (stream_) return;
  if (fs::exists(status) && access(name_.c_str(), W_OK) != 0) fail(errno);
  if (fs::is_other(status)) return;

  target_ = path;
  if (access(target_.parent_path().c_str(), W_OK) != 0) fail(errno);
  if (!fs::is_directory(target_.parent_path())) fail(ENOTDIR);
  if (fs::exists(status) && !fs::is_empty(target_) && !holds_an_earlier_one()) {
    throw std::invalid_argument(fmt::format(
        "{0} would overwrite {1}, which is not a {2} that quadrille wrote; name the {2} first, as in {0} {3}",
        kind.option, name_, kind.noun, kind.example));
  }
}

void OutputFile::write(const Fill& fill) const {
  if (stream_) {
    write_stream(*stream_, name_, fill);
  } else if (target_.empty()) {
    open_and_write(name_, 0, fill);
  } else {
    replace_target(fill);
  }
}

bool OutputFile::holds_an_earlier_one() const {
  std::string start(512, '\0');
  std::ifstream(target_).read(start.data(), std::ssize(start));
  return kind_.begins_one(start);
}

void OutputFile::replace_target(const Fill& fill) const {
  // Hosts and containers that share the folder may have processes of one number, hence the random part.
  const fs::path draft =
      target_.parent_path() / fmt::format(".quadrille-{}-{:x}", getpid(), std::random_device()());
  try {
    open_and_write(draft, O_CREAT | O_EXCL, [&](std::ostream& stream) {
      if (fs::exists(target_)) fs::permissions(draft, fs::status(target_).permissions());
      fill(stream);
    });
    fs::rename(draft, target_);
  } catch (...) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

void OutputFile::open_and_write(const fs::path& path, int flags, const Fill& fill) const {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, 0666);
  if (descriptor < 0) fail(errno);
  try {
    write_stream(descriptor, name_, fill);
    if (is_plain() && fsync(descriptor) != 0) fail(errno);  // Or a power cut could leave an empty file.
  } catch (...) {
    close(descriptor);
    throw;
  }
  if (close(descriptor) != 0) fail(errno);  // A network's file system tells of a full disk only now.
}

void OutputFile::fail(int error) const {
  throw std::system_error(error, std::generic_category(), "cannot write " + name_);
}

}  // namespace quadrille::cli
