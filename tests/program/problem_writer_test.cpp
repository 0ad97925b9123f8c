// Problems written for other solvers, tried on PicoSAT, CaDiCaL and Cbc against brute force.

#include "io/problem_writer.hpp"

#include <sstream>

#include "quadrille/files.hpp"
#include "random_covers.hpp"
#include "shell.hpp"

namespace quadrille::tests {
namespace {

std::string written_as(const io::Statement& statement, io::ProblemFormat format) {
  std::string text;
  io::write_problem(statement, format, [&](std::string_view line) { text += line; });
  return text;
}

/// Every model, as the options that it chooses. Models that differ only in further variables come twice.
cover::Solutions models_of(const io::Statement& statement) {
  std::istringstream literals(
      sh("picosat --all | sed -n 's/^v//p'", written_as(statement, io::ProblemFormat::cnf)).out);
  cover::Solutions models;
  std::vector<cover::Label> chosen;
  for (int literal = 0; literals >> literal;) {
    if (literal == 0) models.insert(std::exchange(chosen, {}));
    if (literal > 0 && std::cmp_less_equal(literal, statement.last_number)) chosen.push_back(literal - 1);
  }
  return models;
}

/// Empty if there is no solution.
std::string least_cost_by_cbc(const io::Statement& statement) {
  return sh("cat > p.lp; cbc p.lp solve solution s > /dev/null; sed -n 's/^Optimal - objective value //p' s",
            written_as(statement, io::ProblemFormat::lp))
      .out;
}

TEST_CASE("each format keeps the solutions of a problem with colours, bounds, costs and fixed options") {
  Random random(37);
  std::size_t solvable = 0;
  for (int round = 0; round < 60; ++round) {
    CAPTURE(round);
    const cover::Matrix matrix =
        round % 3 == 0 ? cover::branching_problem(random, 18, false) : cover::small_problem(random, false);
    const CoverProblem problem = cover::problem_of(matrix);
    const auto cost_of = [](Option option) { return static_cast<int>(option * 7 % 11) - 3; };
    io::Statement statement{.problem = problem,
                            .cost_of = [&](Option option) { return std::to_string(cost_of(option)); }};
    cover::Solutions expected = cover::brute_force(matrix);
    if (round % 2 == 0 && matrix.option_count() > 1) {
      statement.with = {0};
      statement.without = {1};
      std::erase_if(expected, [](const auto& s) {
        return std::ranges::count(s, 0) == 0 || std::ranges::count(s, 1) != 0;
      });
    }
    CHECK(models_of(statement) == expected);
    CHECK(parse_cover(written_as(statement, io::ProblemFormat::dlx)).problem.count().solutions ==
          expected.size());

    std::set<int> costs;
    for (const auto& solution : expected)
      costs.insert(std::transform_reduce(solution.begin(), solution.end(), 0, std::plus(), cost_of));
    const std::string least = least_cost_by_cbc(statement);
    REQUIRE(least.empty() == costs.empty());
    if (costs.empty()) continue;
    CHECK(std::stod(least) == *costs.begin());
    ++solvable;
  }
  CHECK(solvable > 15);
}

TEST_CASE("an item with many options or many colours keeps its solutions") {
  CoverProblem problem;
  const Item left = problem.add_primary();
  const Item right = problem.add_primary();
  const Item shared = problem.add_secondary();
  for (std::uint32_t colour = 1; colour <= 70; ++colour) {
    for (const Item side : {left, right}) problem.add_option({side, {shared, colour}});
  }
  problem.add_option({left, right, shared});
  CHECK(models_of({problem}).size() == 71);
  const std::string knuth = written_as({problem}, io::ProblemFormat::dlx);
  CHECK(parse_cover(knuth).problem.count().solutions == 71);
  CHECK(sh("grep -c ':[^ ][^ ]'", knuth).out == "0\n");
}

TEST_CASE("no name breaks a format") {
  for (const std::vector<std::string>& names : std::vector<std::vector<std::string>>{
           {"two words", "a:b", "|", "//c", "i1", "i1", "", "ninechars", "é", "line\nEnd", "\\",
            std::string(3000, 'x'), "#too long a name"},
           {"1", "0"}}) {
    CoverProblem problem;
    std::vector<Use> all;
    for (const std::string& name : names) problem.add_option({all.emplace_back(problem.add_primary(name))});
    problem.add_option(all);
    const CoverProblem again = parse_cover(written_as({problem}, io::ProblemFormat::dlx)).problem;
    CHECK((again.items().size() == names.size() && again.count().solutions == 2));
    CHECK(std::ranges::all_of(again.items(), [](const ItemRule& rule) { return rule.name.size() <= 8; }));
    CHECK(models_of({problem}).size() == 2);
    CHECK(least_cost_by_cbc({problem}) == "0.00000000\n");
  }
}

TEST_CASE("cover and pack write their problem with the user's numbers, after --with and --without") {
  // The second option has no primary item, and keeps its number.
  const std::string text = "a b | x\na |2\nx\nb x |2\na b |3.5\na |1\n";
  const std::string chosen = " | picosat --all | grep '^v' | grep -o ' [1-5]' | sort | tr -d '\\n'";
  CHECK(sh("quadrille cover --to cnf" + chosen, text).out == " 1 3 3 4 5");
  CHECK(sh("quadrille cover --to cnf --with 3 --without 5" + chosen, text).out == " 1 3");
  CHECK(sh("quadrille cover --to dlx --without 5 | quadrille cover --cheapest | head -n 1", text).out ==
        "| cost 3.5\n");
  CHECK(sh("quadrille cover --to lp > p.lp; cbc p.lp solve solution s > /dev/null; awk '$3 == 1 { print $2 "
           "}' s",
           text)
            .out == "x3\nx5\n");
  check_shows(sh("quadrille pack --to cnf | picosat --all -n", "board 4x4\npieces dominoes any").out,
              {"s SOLUTIONS 36\n"});
  check_refused(sh("quadrille cover --to lp --count", text), "--to");
}

}  // namespace
}  // namespace quadrille::tests
