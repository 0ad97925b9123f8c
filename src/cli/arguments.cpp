// Boost.ProgramOptions splits the words. Numbers are converted here, because its own conversion would wrap -1
// into an unsigned and accept "nan".

#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/program_options.hpp>
#include <charconv>
#include <cmath>
#include <sstream>

#include "io/cells.hpp"
#include "io/input.hpp"

namespace quadrille::cli {
namespace {

namespace po = boost::program_options;

po::options_description to_description(const Options& options) {
  constexpr unsigned kLineLength = 100;
  po::options_description description("Options", kLineLength, kLineLength * 2 / 3);
  for (const OptionSpec& option : options) {
    const std::string help = option.choices.empty()
                                 ? option.help
                                 : fmt::format("{} [{}]", option.help, fmt::join(option.choices, " "));
    if (option.value.empty()) {
      description.add_options()(option.name.c_str(), help.c_str());
    } else {
      description.add_options()(option.name.c_str(), po::value<std::string>()->value_name(option.value),
                                help.c_str());
    }
  }
  return description;
}

std::vector<po::option> split(const Options& options, std::vector<std::string> words) {
  // A puzzle whose blanks are dashes is no option. The reader skips the space that hides it from the parser.
  for (std::string& word : words) {
    if (word.starts_with("--") && word.size() > 15 && std::ranges::none_of(word, io::is_letter))
      word.insert(0, " ");
  }
  // No abbreviations, which a later option could make ambiguous. No short options, so that a puzzle may begin
  // with a dash.
  constexpr int kStyle = po::command_line_style::allow_long | po::command_line_style::long_allow_adjacent |
                         po::command_line_style::long_allow_next;
  try {
    return po::command_line_parser(words).options(to_description(options)).style(kStyle).run().options;
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

Arguments::Arguments(const Options& options, const std::vector<std::string>& words) : words_(words) {
  for (const po::option& given : split(options, words)) {
    const std::string value = given.value.empty() ? "" : given.value[0];
    if (given.string_key.empty()) {
      operands_.push_back(value);
      continue;
    }
    const OptionSpec& spec = *std::ranges::find(options, given.string_key, &OptionSpec::name);
    if (has(spec.name) && !spec.repeats) throw UsageError(fmt::format("--{} is given twice", spec.name));
    if (!spec.value.empty() && (value.empty() || value.starts_with("--")))
      throw UsageError(fmt::format("--{} needs a value", spec.name));
    const std::string choice = spec.takes_modifiers ? value.substr(0, value.find('+')) : value;
    if (!spec.choices.empty() && std::ranges::find(spec.choices, choice) == spec.choices.end()) {
      throw UsageError(fmt::format("--{} cannot be {}; choose from {}", spec.name, io::quote(value),
                                   fmt::join(spec.choices, ", ")));
    }
    values_[spec.name].push_back(value);
  }
}

std::span<const std::string> Arguments::all(const std::string& name) const {
  return has(name) ? std::span<const std::string>(values_.at(name)) : std::span<const std::string>();
}

std::string Arguments::text(const std::string& name, std::string_view otherwise) const {
  return has(name) ? all(name).front() : std::string(otherwise);
}

std::optional<std::uint64_t> Arguments::integer(const std::string& name, std::uint64_t least,
                                                std::uint64_t most) const {
  if (!has(name)) return std::nullopt;
  const std::optional<std::uint64_t> number = parse_integer(text(name));
  if (!number || *number < least || *number > most) {
    throw UsageError(fmt::format("--{} takes a whole number from {} to {}, not {}", name, least, most,
                                 io::quote(text(name))));
  }
  return number;
}

std::optional<double> Arguments::seconds(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const std::string value = text(name);
  double number = 0;
  const char* const end = std::from_chars(value.data(), value.data() + value.size(), number).ptr;
  if (end != value.data() + value.size() || !std::isfinite(number) || number <= 0) {
    throw UsageError(fmt::format("--{} takes a positive number of seconds, not {}", name, io::quote(value)));
  }
  return number;
}

Arguments Arguments::after(double seconds_spent) const {
  constexpr double kInstant = 1e-9;  // A timeout must be positive.
  Arguments rest = *this;
  if (const std::optional<double> timeout = seconds("timeout"))
    rest.values_["timeout"] = {fmt::to_string(std::max(*timeout - seconds_spent, kInstant))};
  return rest;
}

std::optional<std::uint64_t> Arguments::bytes(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const std::string value = boost::algorithm::to_upper_copy(text(name));
  double number = 0;
  const std::string unit = std::from_chars(value.data(), value.data() + value.size(), number).ptr;
  for (const std::string prefix : {"K", "M", "G", "T"}) {
    number *= 1024;
    if ((unit == prefix || unit == prefix + "B" || unit == prefix + "IB") && number >= 1)
      return static_cast<std::uint64_t>(std::min(number, 0x1p62));
  }
  throw UsageError(
      fmt::format("--{} takes a size with its unit, as in 500M or 4G, not {}", name, io::quote(text(name))));
}

void Arguments::exclude(const std::string& name, const std::vector<std::string>& others) const {
  for (const std::string& other : others) {
    if (has(name) && has(other))
      throw UsageError(fmt::format("--{} cannot be combined with --{}", name, other));
  }
}

void Arguments::require(const std::string& name, const std::string& needed) const {
  if (has(name) && !has(needed)) throw UsageError(fmt::format("--{} needs --{}", name, needed));
}

std::optional<std::uint64_t> parse_integer(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Options listed(Options options) {
  std::erase_if(options, [](const OptionSpec& option) { return !option.is_listed; });
  return options;
}

std::string describe_options(const Options& options) {
  std::ostringstream text;
  text << to_description(listed(options));
  return text.str();
}

}  // namespace quadrille::cli
