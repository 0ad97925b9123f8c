// Writes Knuth's format. A name that his programs would refuse is replaced, and a comment says by what.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <unordered_set>

#include "io/input.hpp"
#include "io/problem_writer.hpp"

namespace quadrille::io {
namespace {

constexpr std::string_view kColourSymbols = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

bool suits_knuth(std::string_view name) {
  constexpr std::size_t kLongestName = 8;
  return !name.empty() && name.size() <= kLongestName && !name.starts_with("//") &&
         name.find_first_of(":|") == std::string_view::npos &&
         std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; });
}

/// The words of a file: a name for each item, and a symbol for each of its colours.
class Vocabulary {
 public:
  explicit Vocabulary(const CoverProblem& problem) : words_(problem.items().size()) {
    for (Item item = 0; const ItemRule& rule : problem.items()) {
      if (suits_knuth(rule.name) && taken_.insert(rule.name).second) words_[item].names = {rule.name};
      ++item;
    }
    for (Option option = 0; option < problem.option_count(); ++option) {
      for (const auto [item, colour] : problem.uses_of(option)) {
        if (colour != 0) words_[item].ranks.emplace(colour, words_[item].ranks.size());
      }
    }
    for (Item item = 0; auto& [names, ranks] : words_) {
      // A leading # is a hint for branching, which the new name keeps.
      if (names.empty()) names = {new_name(problem.items()[item].name.starts_with('#') ? '#' : 'i')};
      for (std::size_t room = kColourSymbols.size(); room < ranks.size(); room *= kColourSymbols.size())
        names.push_back(new_name('i'));
      ++item;
    }
  }

  std::string new_name(char initial) {
    for (;;) {
      const auto [name, is_new] = taken_.insert(initial + std::to_string(++made_));
      if (is_new) return *name;
    }
  }

  /// An item that has more colours than there are symbols becomes several, each with a digit of the colour.
  [[nodiscard]] const std::vector<std::string>& names_of(Item item) const { return words_[item].names; }

  /// With a space at the end.
  void append(Use use, std::string& line) const {
    const auto& [names, ranks] = words_[use.item];
    if (use.colour == 0) {
      line.append(names[0]) += ' ';
      return;
    }
    for (std::size_t rank = ranks.at(use.colour); const std::string& name : names) {
      line += fmt::format("{}:{} ", name, kColourSymbols[rank % kColourSymbols.size()]);
      rank /= kColourSymbols.size();
    }
  }

 private:
  struct Words {
    std::vector<std::string> names;
    std::map<std::uint32_t, std::size_t> ranks;  // Of its colours, by their first use.
  };

  std::vector<Words> words_;
  std::unordered_set<std::string> taken_;
  std::size_t made_ = 0;
};

}  // namespace

void write_knuth(const Statement& statement, const LineSink& write) {
  const CoverProblem& problem = statement.problem;
  Vocabulary vocabulary(problem);
  std::istringstream comment(statement.comment);
  for (std::string line; std::getline(comment, line);) write("| " + line + '\n');

  std::string primary;
  std::string secondary;
  for (Item item = 0; const auto& [name, is_primary, lower, upper] : problem.items()) {
    if (is_primary && (lower != 1 || upper != 1)) primary += fmt::format("{}:{}|", lower, upper);
    for (const std::string& written : vocabulary.names_of(item++)) {
      (is_primary ? primary : secondary) += written + ' ';
      if (written != name && !name.empty()) write(fmt::format("| {} stands for {}\n", written, quote(name)));
    }
  }
  // An option that every solution must have gets a primary item to itself.
  std::map<Option, std::string> own_items;
  for (const Option option : std::set(statement.with.begin(), statement.with.end()))
    primary += own_items[option] = vocabulary.new_name('w') + ' ';
  if (primary.empty()) primary = "0:1|" + vocabulary.new_name('i') + ' ';  // Or the line would be a comment.

  const auto end_line = [&](std::string line) {
    line.back() = '\n';
    write(line);
  };
  // Without a bar, a file whose only items are named 0 and 1 would also be a matrix.
  const bool has_bar = !secondary.empty() || primary.find_first_not_of("01 ") == std::string::npos;
  end_line(has_bar ? primary + "| " + secondary : primary);
  const std::set left_out(statement.without.begin(), statement.without.end());
  for (Option option = 0; option < problem.option_count(); ++option) {
    if (left_out.contains(option)) continue;
    std::string line;
    for (const Use use : problem.uses_of(option)) vocabulary.append(use, line);
    if (own_items.contains(option)) line += own_items[option];
    if (statement.cost_of) line += '|' + statement.cost_of(option) + ' ';
    end_line(std::move(line));
  }
}

}  // namespace quadrille::io
