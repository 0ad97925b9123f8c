// The options that --with and --without give.

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

#include "cli/questions/questions.hpp"
#include "io/input.hpp"
#include "io/rows.hpp"

namespace quadrille::cli {
namespace {

constexpr std::string_view kNumberPrefix = "number:";
constexpr std::string_view kNamePrefix = "name:";

class OptionFinder {
 public:
  OptionFinder(const PosedProblem& posed, std::string flag) : posed_(posed), flag_(std::move(flag)) {
    for (Option option = 0; option < posed.problem().option_count(); ++option) {
      if (posed.is_named(option)) by_name_[posed.name_of(option)].push_back(option);
    }
  }

  /// A name may hold commas if it stands alone, or in quotes.
  [[nodiscard]] std::vector<std::string> words_in(const std::string& list) const {
    const std::vector<std::string> words = io::Heading(',', list).names;
    const auto is_number = [](const std::string& word) { return parse_integer(word).has_value(); };
    return words.empty() || (by_name_.contains(list) && !std::ranges::all_of(words, is_number))
               ? std::vector{list}
               : words;
  }

  [[nodiscard]] std::vector<Option> find(const std::string& word) const {
    if (!by_name_.contains(word)) {
      if (word.starts_with(kNamePrefix)) return named(word.substr(kNamePrefix.size()));
      return numbered(word.substr(word.starts_with(kNumberPrefix) ? kNumberPrefix.size() : 0));
    }
    const std::vector<Option> options = named(word);
    const std::uint64_t number = parse_integer(word).value_or(0);
    if (number != 0 && number <= posed_.last_number() &&
        (options.size() != 1 || posed_.number_of(options[0]) != number)) {
      throw UsageError(
          fmt::format("--{0} {1} could be an option's name or another's number; write {2}{1} or {3}{1}",
                      flag_, word, kNamePrefix, kNumberPrefix));
    }
    return options;
  }

 private:
  /// --without leaves out all that share a name.
  [[nodiscard]] std::vector<Option> named(const std::string& name) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) refuse(name);
    const std::vector<Option>& options = found->second;
    if (options.size() > 1 && flag_ == "with") {
      throw UsageError(fmt::format("options {} and {} are both named {}; give --with the number of one",
                                   posed_.number_of(options[0]), posed_.number_of(options[1]),
                                   io::quote(name)));
    }
    return options;
  }

  [[nodiscard]] std::vector<Option> numbered(const std::string& word) const {
    const std::uint64_t number = parse_integer(word).value_or(0);
    if (number == 0 || number > posed_.last_number()) refuse(word);
    const auto all = std::views::iota(Option{0}, static_cast<Option>(posed_.problem().option_count()));
    const auto found =
        std::ranges::lower_bound(all, number, {}, [&](Option option) { return posed_.number_of(option); });
    if (found != all.end() && posed_.number_of(*found) == number) return {*found};
    if (flag_ == "without") return {};
    throw UsageError(
        fmt::format("--with names option {}, which has no primary item and so is in no solution", number));
  }

  [[noreturn]] void refuse(const std::string& word) const {
    throw UsageError(fmt::format("--{} takes the {}numbers of options, from 1 to {}, not {}", flag_,
                                 by_name_.empty() ? "" : "names or ", posed_.last_number(), io::quote(word)));
  }

  const PosedProblem& posed_;
  std::string flag_;
  std::map<std::string, std::vector<Option>> by_name_;
};

}  // namespace

std::vector<Option> options_from(const Arguments& arguments, const std::string& flag,
                                 const PosedProblem& posed) {
  if (!arguments.has(flag)) return {};
  const OptionFinder finder(posed, flag);
  std::set<Option> options;
  for (const std::string& list : arguments.all(flag)) {
    for (const std::string& word : finder.words_in(list)) {
      if (!word.empty() || list.empty())
        std::ranges::copy(finder.find(word), std::inserter(options, options.end()));
    }
  }
  return {options.begin(), options.end()};
}

}  // namespace quadrille::cli
