// A file that an option names for output. Whatever happens, no file of the user's is lost to it.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace quadrille::cli {

class OutputFile {
 public:
  struct Kind {
    std::string_view option;   ///< As in "--html".
    std::string_view noun;     ///< As in "page".
    std::string_view example;  ///< Of a name.
    bool (*begins_one)(std::string_view start);
  };

  using Fill = std::function<void(std::ostream&)>;

  /// Throws unless the path can be written, and is new, empty, of this kind or an open stream. Make it before
  /// the run.
  OutputFile(std::string name, const Kind& kind);

  /// Writes beside the file and then renames, so that the file is never half written. If `fill` throws, the
  /// file stays as it was. An open stream, such as /dev/stdout, goes on from where it stands.
  void write(const Fill& fill) const;

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Not a stream, a pipe or a device.
  [[nodiscard]] bool is_plain() const { return !target_.empty(); }
  [[nodiscard]] bool holds_an_earlier_one() const;

 private:
  void replace_target(const Fill& fill) const;
  void open_and_write(const std::filesystem::path& path, int flags, const Fill& fill) const;
  [[noreturn]] void fail(int error) const;

  std::string name_;
  Kind kind_;
  std::optional<int> stream_;     // The descriptor, if the name stands for one that is open already.
  std::filesystem::path target_;  // With links followed. Empty for a stream, a pipe or a device.
};

}  // namespace quadrille::cli
