#include "run/compare/problem_answers.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "io/problem_writer.hpp"
#include "io/text.hpp"

namespace quadrille::run {
namespace {

using Words = std::vector<std::string_view>;
using Numbers = std::vector<std::int64_t>;

constexpr std::string_view kSpaces = " \t\r\n";
constexpr int kStatusOfUnsatisfiable = 20;

Words pieces_of(std::string_view text, std::string_view separators) {
  Words pieces;
  for (std::size_t end = 0, start = 0; (start = text.find_first_not_of(separators, end)) != io::kNowhere;) {
    end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
  }
  return pieces;
}

/// Nothing unless there are some, and no other word. They may be printed as a list, as in [1, 2].
std::optional<Numbers> numbers_in(std::string_view line) {
  Numbers numbers;
  for (const std::string_view word : pieces_of(line, " \t\r,[]")) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), numbers.emplace_back());
    if (error != std::errc() || end != word.data() + word.size()) return std::nullopt;
  }
  return numbers.empty() ? std::nullopt : std::optional(numbers);
}

/// Knuth's programs print each option from the item that they branched on, and then "(1 of 8)". DLX3 also
/// prints "null" and an item that gets no further option. An option that the problem lacks gets the number 0.
Numbers numbers_of_printed(const Words& printed, const CoverProblem& problem) {
  const auto key_of = [](std::string_view option) {
    Words words = pieces_of(option, kSpaces);
    std::ranges::sort(words);
    std::string key;
    for (const std::string_view word : words) key.append(word) += ' ';
    return key;
  };
  std::multimap<std::string, std::size_t> unmatched;
  for (const std::string_view option : printed) unmatched.emplace(key_of(option), unmatched.size());
  Numbers numbers(printed.size());
  std::int64_t number = -1;  // The line of items comes first.
  io::write_knuth({problem}, [&](std::string_view line) {
    if (line.starts_with('|') || ++number == 0) return;
    if (const auto match = unmatched.extract(key_of(line))) numbers[match.mapped()] = number;
  });
  for (std::size_t i = printed.size(); i-- > 0;) {
    if (numbers[i] == 0 && printed[i].starts_with("null "))
      numbers.erase(numbers.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return numbers;
}

}  // namespace

std::optional<Count> count_in(std::string_view output) {
  std::optional<std::string_view> last;
  for (const std::string_view word : pieces_of(output, kSpaces)) {
    if (std::ranges::all_of(word, io::is_digit)) last = word;
  }
  return last ? std::optional(Count::parse(*last)) : std::nullopt;
}

FirstAnswer first_answer_in(std::string_view output, int exit_status, const CoverProblem& problem) {
  using Kind = FirstAnswer::Kind;
  FirstAnswer answer{exit_status == kStatusOfUnsatisfiable ? Kind::none : Kind::missing};
  Numbers model;
  Words printed;
  for (const std::string_view whole : pieces_of(output, "\n")) {
    const std::string_view line = io::trim(whole);
    if (line == "none" || line == "s UNSATISFIABLE" || line.starts_with("Altogether 0 solutions")) {
      answer = {Kind::none};
    } else if (line == "s UNKNOWN") {
      answer = {Kind::unknown};
    } else if (const auto literals = line.starts_with("v ") ? numbers_in(line.substr(2)) : std::nullopt) {
      model.insert(model.end(), literals->begin(), literals->end());
    } else if (const std::optional<Numbers> numbers = numbers_in(line)) {
      // MiniSat writes its model with no "v", but like any model it ends in 0.
      if (numbers->size() > 1 && numbers->back() == 0) model = *numbers;
      answer = {Kind::solution, *numbers};
    } else if (line == "2:" && !printed.empty()) {
      break;  // They number their solutions, and one is enough.
    } else if (whole.starts_with(' ') && line.ends_with(')') && line.find(" of ") != io::kNowhere) {
      printed.push_back(line.substr(0, line.rfind(" (")));
    }
  }
  if (!model.empty()) {
    const auto options = static_cast<std::int64_t>(problem.option_count());
    std::erase_if(model, [&](std::int64_t literal) { return literal <= 0 || literal > options; });
    return {Kind::solution, model};
  }
  if (answer.kind != Kind::missing) return answer;
  if (!printed.empty()) return {Kind::solution, numbers_of_printed(printed, problem)};
  // Where no item needs an option, an empty line is a solution.
  const bool needs_none = std::ranges::none_of(problem.items(), &ItemRule::lower);
  return {needs_none && output == "\n" ? Kind::solution : Kind::missing};
}

}  // namespace quadrille::run
