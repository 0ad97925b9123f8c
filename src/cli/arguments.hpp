// A command's options as a table, and a command line parsed against it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "quadrille/search.hpp"

namespace quadrille::cli {

/// The parser, --help, the man page and the completion script all read these.
struct OptionSpec {
  std::string name;
  std::string value;  ///< A placeholder such as N. Empty for a flag.
  std::string help;
  std::vector<std::string> choices = {};  ///< If any, the only values allowed.
  bool repeats = false;
  bool takes_modifiers = false;  ///< A choice may go on with +MODIFIER.
  bool is_listed = true;         ///< Otherwise the command accepts it, but has no use for it.
};

using Options = std::vector<OptionSpec>;

class UsageError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The constructor and every accessor throw UsageError, naming the option.
class Arguments {
 public:
  Arguments(const Options& options, const std::vector<std::string>& words);

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::span<const std::string> all(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& name, std::string_view otherwise = "") const;
  [[nodiscard]] std::optional<std::uint64_t> integer(const std::string& name, std::uint64_t least,
                                                     std::uint64_t most = kUnlimited) const;
  [[nodiscard]] std::optional<double> seconds(const std::string& name) const;
  /// A size such as 500M or 1.5G, in powers of 1024.
  [[nodiscard]] std::optional<std::uint64_t> bytes(const std::string& name) const;
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  /// All that was typed after the command's name.
  [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

  /// A copy in which --timeout, if it is given, is less by the time that has been spent.
  [[nodiscard]] Arguments after(double seconds_spent) const;

  /// The value's position among `names`, as the enumerator with that number.
  template <class Enum, class Names>
  [[nodiscard]] std::optional<Enum> choice(const std::string& name, const Names& names) const {
    for (std::size_t i = 0; i < std::size(names); ++i) {
      if (text(name) == names[i]) return static_cast<Enum>(i);
    }
    return std::nullopt;
  }

  /// Refuses `name` together with any of `others`, and without `needed`.
  void exclude(const std::string& name, const std::vector<std::string>& others) const;
  void require(const std::string& name, const std::string& needed) const;

 private:
  std::vector<std::string> words_;
  std::map<std::string, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

/// Decimal digits and nothing else.
std::optional<std::uint64_t> parse_integer(std::string_view text);

/// Those that --help, the man page and the completion script show.
Options listed(Options options);

/// The options as --help lists them.
std::string describe_options(const Options& options);

}  // namespace quadrille::cli
