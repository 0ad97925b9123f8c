// Writes DIMACS and CPLEX's LP format. Both state the same constraints on variables that are 0 or 1.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "cover/cnf.hpp"
#include "io/input.hpp"
#include "io/problem_writer.hpp"

namespace quadrille::io {
namespace {

/// Option K is variable K. After the options comes a variable for each colour of each item, which is 1 just
/// when a chosen option gives the item that colour. So the options settle every variable.
struct Constraints {
  explicit Constraints(const Statement& statement)
      : options(static_cast<int>(std::max<std::size_t>(statement.last_number, 1))),
        rivals(statement.problem.items().size()) {
    const auto variable_of = [&](Option option) { return static_cast<int>(statement.number_of(option)); };
    std::vector<bool> is_allowed(options + 1);
    std::map<std::pair<Item, std::uint32_t>, std::size_t> colours;
    for (Option option = 0; option < statement.problem.option_count(); ++option) {
      is_allowed[variable_of(option)] = true;
      for (const auto [item, colour] : statement.problem.uses_of(option)) {
        if (colour == 0) {
          rivals[item].push_back(variable_of(option));
          continue;
        }
        const auto [place, is_new] = colours.emplace(std::pair(item, colour), givers.size());
        if (is_new) {
          givers.emplace_back();
          rivals[item].push_back(variables());
        }
        givers[place->second].push_back(variable_of(option));
      }
    }
    for (const Option option : statement.without) is_allowed[variable_of(option)] = false;
    for (int variable = 1; variable <= options; ++variable) {
      if (!is_allowed[variable]) fixed.push_back(-variable);
    }
    for (const Option option : statement.with) fixed.push_back(variable_of(option));
  }

  [[nodiscard]] int variables() const { return options + static_cast<int>(givers.size()); }

  int options;                           ///< At least one, since a row of an LP must name some variable.
  std::vector<std::vector<int>> rivals;  ///< For each item, the variables whose sum its bounds hold.
  std::vector<std::vector<int>> givers;  ///< For each variable of a colour, the options that give it.
  std::vector<int> fixed;                ///< The variables that are 1, and negated, those that are 0.
};

/// The items' bounds as a formula, by way of a matrix that has a row for each variable.
cover::Cnf formula_of_bounds(const Constraints& constraints, std::span<const ItemRule> items) {
  constexpr double kMostClauses = 1e8;
  cover::Matrix matrix;
  std::vector<std::vector<Item>> rows(constraints.variables());
  for (Item item = 0; item < items.size(); ++item) {
    const std::vector<int>& rivals = constraints.rivals[item];
    if (items[item].lower == 0 && items[item].upper >= rivals.size()) continue;
    for (const int variable : rivals) rows[variable - 1].push_back(matrix.item_count);
    matrix.bounds.push_back({items[item].lower, items[item].upper});
    ++matrix.item_count;
  }
  for (const std::vector<Item>& row : rows) {
    for (const Item item : row) matrix.add_entry(item);
    matrix.end_option(matrix.option_count());
  }
  if (cover::cnf_size(matrix).clauses > kMostClauses)
    throw Unsupported("as CNF the problem has more than the limit of 100 million clauses");
  return cover::to_cnf(matrix);
}

/// Readers of LP files limit the length of a line, so a sum takes several.
void write_terms(std::span<const int> variables, const std::function<std::string(int)>& term,
                 const LineSink& write) {
  constexpr std::size_t kTermsInALine = 6;
  std::string line;
  for (std::size_t count = 0; const int variable : variables) {
    line.append(" ") += term(variable);
    ++count;
    if (count % kTermsInALine == 0 || count == variables.size()) write(std::exchange(line, "") + '\n');
  }
}

}  // namespace

void write_dimacs(const Statement& statement, const LineSink& write) {
  const Constraints constraints(statement);
  cover::Cnf cnf = formula_of_bounds(constraints, statement.problem.items());
  const auto add = [&](const std::vector<int>& clause) {
    cnf.literals.insert(cnf.literals.end(), clause.begin(), clause.end());
    cnf.literals.push_back(0);
    ++cnf.clauses;
  };
  for (int colour = constraints.options; std::vector<int> givers : constraints.givers) {
    ++colour;
    for (const int giver : givers) add({-giver, colour});
    givers.push_back(-colour);
    add(givers);
  }
  for (const int literal : constraints.fixed) add({literal});

  write(fmt::format("c Variable K, up to {}, says that option K is chosen. Those settle the others.\n",
                    statement.last_number));
  write(fmt::format("p cnf {} {}\n", cnf.variables, cnf.clauses));
  std::string line;
  for (const int literal : cnf.literals) {
    line.append(std::to_string(literal)) += literal == 0 ? '\n' : ' ';
    if (literal != 0) continue;
    write(line);
    line.clear();
  }
}

void write_lp(const Statement& statement, const LineSink& write) {
  const Constraints constraints(statement);
  const auto name = [&](int variable) {
    const int colour = variable - constraints.options;
    return colour > 0 ? fmt::format("y{}", colour) : fmt::format("x{}", variable);
  };
  std::size_t rows = 0;
  // A negated variable is subtracted.
  const auto write_row = [&](const std::vector<int>& sum, const char* relation, std::uint32_t bound) {
    write(fmt::format(" r{}:{}\n", ++rows, sum.empty() ? " 0 x1" : ""));
    write_terms(sum, [&](int term) { return (term < 0 ? "- " : "+ ") + name(std::abs(term)); }, write);
    write(fmt::format(" {} {}\n", relation, bound));
  };

  // Every variable is in the objective, so that a solver lists them in order.
  std::vector<int> all;
  for (int variable = 1; variable <= constraints.variables(); ++variable) all.push_back(variable);
  std::vector<std::string> costs(all.size() + 1, "0");
  for (Option option = 0; statement.cost_of && option < statement.problem.option_count(); ++option)
    costs[statement.number_of(option)] = statement.cost_of(option);
  const auto priced = [&](int variable) {
    const std::string& cost = costs[variable];
    return (cost.starts_with('-') ? "- " + cost.substr(1) : "+ " + cost) + ' ' + name(variable);
  };
  write("\\ xK is 1 if option K is chosen. Each y stands for a colour of an item.\nMinimize\n cost:\n");
  write_terms(all, priced, write);

  write("Subject To\n");
  for (Item item = 0; const auto& [label, is_primary, lower, upper] : statement.problem.items()) {
    const std::vector<int>& rivals = constraints.rivals[item++];
    if (!label.empty()) write("\\ " + quote(label) + '\n');
    if (lower != 0 && lower != upper) write_row(rivals, ">=", lower);
    write_row(rivals, lower == upper ? "=" : "<=", upper);
  }
  for (int colour = constraints.options; std::vector<int> givers : constraints.givers) {
    ++colour;
    for (const int giver : givers) write_row({giver, -colour}, "<=", 0);
    givers.push_back(-colour);
    write_row(givers, ">=", 0);
  }
  for (const int literal : constraints.fixed) write_row({std::abs(literal)}, "=", literal > 0 ? 1 : 0);
  write("Binary\n");
  write_terms(all, name, write);
  write("End\n");
}

}  // namespace quadrille::io
