#include "cover/orbits/branching.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

namespace quadrille::cover::orbits {
namespace {

void add_branch(std::vector<Branch>& branches, Residue residue, std::uint32_t copies,
                std::uint32_t sharers = 1) {
  if (residue.settle()) branches.push_back({residue.packed(), residue.live_count(), copies, sharers});
}

/// The first option of each orbit, and how many of `options` are in it.
std::map<OptionIndex, std::uint32_t> one_of_each_orbit(const std::vector<OptionIndex>& options,
                                                       const Orbits& orbits) {
  std::map<std::uint32_t, OptionIndex> firsts;
  std::map<OptionIndex, std::uint32_t> copies;
  for (const OptionIndex option : options) ++copies[firsts.try_emplace(orbits[option], option).first->second];
  return copies;
}

std::vector<Branch> branch_on_item(const Residue& residue, Item item, const Orbits& orbits) {
  std::vector<Branch> branches;
  const auto add_with = [&](Residue child, OptionIndex option, std::uint32_t copies) {
    child.choose(option);
    add_branch(branches, std::move(child), copies);
  };
  Residue without = residue;
  const std::vector<OptionIndex> options = residue.options_of(item);
  if (residue.bounds_of(item).upper == 1) {
    for (const auto& [option, copies] : one_of_each_orbit(options, orbits)) add_with(residue, option, copies);
    for (const OptionIndex option : options) without.ban(option);
  } else {
    // A solution may hold several of the options. It goes to the branch of the first, so no two are alike.
    for (const OptionIndex option : options) {
      add_with(without, option, 1);
      without.ban(option);
    }
  }
  add_branch(branches, std::move(without), 1);
  return branches;
}

/// Adds a branch for each way to go on from `held` chosen options of an orbit to some of its `rest`, the
/// others being banned. False if the ways are too many.
bool add_subsets(std::vector<Branch>& branches, Residue residue, std::span<const OptionIndex> rest,
                 std::uint32_t orbit_size, std::uint32_t held, int& allowance) {
  constexpr std::uint32_t kMostSharers = 7;
  if (held > kMostSharers || --allowance < 0) return false;
  for (; !rest.empty(); rest = rest.subspan(1)) {
    if (!residue.packed().live[rest.front()]) continue;
    Residue with = residue;
    with.choose(rest.front());
    if (!add_subsets(branches, std::move(with), rest.subspan(1), orbit_size, held + 1, allowance))
      return false;
    residue.ban(rest.front());
  }
  add_branch(branches, std::move(residue), orbit_size, held);
  return true;
}

/// Sorts the solutions by the first of the item's orbits that they use. Of those that hold h of an orbit's n
/// options, the share that hold any one is h / n, so only those are counted. Unlike branching on the item,
/// this gains from the symmetries that move the item too, such as all eight of a chessboard.
std::optional<std::vector<Branch>> branch_on_orbits(Residue residue, Item item, const Orbits& orbits) {
  constexpr int kMostSubsets = 64;  // Of one orbit.
  std::map<std::uint32_t, std::vector<OptionIndex>> members;
  for (OptionIndex option = 0; option < orbits.size(); ++option) {
    if (residue.packed().live[option]) members[orbits[option]].push_back(option);
  }
  std::vector<Branch> branches;
  for (const auto& [first, copies] : one_of_each_orbit(residue.options_of(item), orbits)) {
    const std::vector<OptionIndex>& orbit = members[orbits[first]];
    Residue with = residue;
    with.choose(first);
    int allowance = kMostSubsets;
    if (!add_subsets(branches, std::move(with), orbit, orbit.size(), 1, allowance)) return std::nullopt;
    for (const OptionIndex option : orbit) residue.ban(option);
  }
  add_branch(branches, std::move(residue), 1);
  return branches;
}

}  // namespace

std::vector<Branch> break_symmetry(const Columns& columns, const Residue& residue, const Orbits& orbits) {
  Item best = 0;
  std::optional<std::tuple<bool, std::size_t, std::size_t>> least;
  for (Item item = 0; item < columns.matrix.primary_count(); ++item) {
    if (residue.size_of(item) == 0) continue;
    const std::tuple cost(residue.bounds_of(item).lower == 0,
                          one_of_each_orbit(residue.options_of(item), orbits).size(),
                          std::size_t{residue.size_of(item)});
    if (least && cost >= *least) continue;
    least = cost;
    best = item;
  }
  std::optional<std::vector<Branch>> branches = branch_on_orbits(residue, best, orbits);
  return branches ? std::move(*branches) : branch_on_item(residue, best, orbits);
}

/// A run is consecutive items, each of which competes with the one before for some third item. Only the first
/// runs are kept, until every option has one: the rows of a grid, and not its columns too.
RunBranching::RunBranching(const Columns& columns) {
  const Matrix& matrix = columns.matrix;
  std::vector<bool> has_run(matrix.option_count());
  std::size_t without_run = has_run.size();
  constexpr Item kNever = std::numeric_limits<Item>::max();
  std::vector<Item> last_met_by(matrix.item_count, kNever);
  Item previous = kNever;
  for (Item item = 0; item < matrix.primary_count() && without_run != 0; ++item) {
    if (columns.of(item).empty()) continue;
    bool continues = false;
    for (const Columns::Entry entry : columns.of(item)) {
      without_run -= has_run[entry.option] ? 0 : 1;
      has_run[entry.option] = true;
      for (const Item other : matrix.option(entry.option))
        continues = std::exchange(last_met_by[other], item) == previous || continues;
    }
    if (!continues || runs_.empty()) runs_.emplace_back();
    runs_.back().push_back(previous = item);
  }
}

/// The run with the fewest options is one that has been begun, by an earlier branch or by a clue.
std::vector<Branch> RunBranching::branch(const Residue& residue, const Orbits& orbits) const {
  Item best = 0;
  std::size_t fewest = std::numeric_limits<std::size_t>::max();
  for (const std::vector<Item>& run : runs_) {
    std::size_t options = 0;
    for (const Item item : run) options += residue.size_of(item);
    if (options == 0 || options >= fewest) continue;
    fewest = options;
    best = *std::ranges::find_if(run, [&](Item item) { return residue.size_of(item) != 0; });
  }
  return branch_on_item(residue, best, orbits);
}

}  // namespace quadrille::cover::orbits
