#include "cover/questions/shard.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "cover/contender.hpp"
#include "cover/links/dlx.hpp"
#include "cover/orbits/symmetry.hpp"
#include "cover/trees/split.hpp"
#include "cover/tuning.hpp"
#include "support/bits.hpp"
#include "support/random.hpp"

namespace quadrille::cover {
namespace {

/// The dead options of a part that its chosen ones would leave room for.
std::vector<OptionIndex> banned_in(const Bookmark& part, const Columns& columns) {
  const Matrix& whole = columns.matrix;
  std::vector<OptionIndex> banned;
  if (whole.is_plain()) return banned;
  const Residue own = residue_at(part, columns);
  Residue rest(columns);
  for (const OptionIndex option : part.chosen) rest.choose(option);
  for (OptionIndex option = 0; option < whole.option_count(); ++option) {
    if (rest.packed().live[option] && !own.packed().live[option]) banned.push_back(option);
  }
  const auto has_room = [&](Item item) {
    return item >= whole.primary_count() || rest.bounds_of(item).upper != 0;
  };
  for (const OptionIndex option : part.chosen) {
    if (std::ranges::all_of(whole.option(option), has_room)) banned.push_back(option);
  }
  return banned;
}

/// One of each kind of part that symmetry tells apart, with their number as its ways. Nothing unless the
/// kinds are far fewer than the parts.
std::optional<std::vector<Piece>> kinds_of(const Columns& columns, std::span<const Bookmark> parts,
                                           const Meter& meter) {
  const std::size_t entries = columns.matrix.items.size();
  if (!orbits::has_nauty() || entries > orbits::kMostEntries) return std::nullopt;
  if (static_cast<double>(entries) * static_cast<double>(parts.size()) > tuning::kMostEntriesOfParts)
    return std::nullopt;
  orbits::SymmetryFinder finder;
  std::vector<Piece> kinds;
  std::map<std::string, std::size_t> places;
  for (const Bookmark& part : parts) {
    Residue residue = residue_at(part, columns);
    if (!residue.settle()) continue;
    const Matrix matrix = residue.to_matrix();
    const std::string form = matrix.option_count() == 0 ? "" : finder.find(matrix).form;
    const auto [place, is_new] = places.try_emplace(form, kinds.size());
    if (is_new) kinds.push_back({residue.packed(), 0});
    kinds[place->second].ways += 1;
    if (tuning::kLeastPartsAKind * kinds.size() > parts.size() || meter.expired()) return std::nullopt;
  }
  return kinds;
}

using Layer = std::map<Item, Colour>;

/// A part becomes one option, with all the items of those that it chose. An option holds an item only once,
/// so second and later uses go to further options, its *layers*. An option that it bans shares a new
/// secondary item with it, which `bans` numbers.
std::vector<Layer> layers_of(const Bookmark& part, const Columns& columns,
                             std::map<OptionIndex, Item>& bans) {
  const Matrix& whole = columns.matrix;
  std::vector<Layer> layers(1);
  for (const OptionIndex option : part.chosen) {
    for (std::uint32_t entry = whole.starts[option]; entry < whole.starts[option + 1]; ++entry) {
      const Item item = whole.items[entry];
      std::size_t layer = 0;
      while (item < whole.primary_count() && layer < layers.size() && layers[layer].contains(item)) ++layer;
      layers.resize(std::max(layers.size(), layer + 1));
      layers[layer][item] = whole.colour_at(entry);
    }
  }
  for (const OptionIndex option : banned_in(part, columns))
    layers[0][bans.emplace(option, whole.item_count + bans.size()).first->second] = kUncoloured;
  return layers;
}

// The problem that has as many solutions as the parts: the whole, and a choice of a part. Nothing if the time
// runs out.
//
// A part is chosen by its number, one bit at a time. A bit is an item with two options, so any search for the
// fewest options takes it first. Each of the two covers one of a pair of items, and leaves the other to the
// part. Then comes an item for each layer, and a colour keeps the layers of one part together.
std::optional<Matrix> as_one_problem(const Columns& columns, std::span<const Bookmark> parts,
                                     const Meter& meter) {
  const Matrix& whole = columns.matrix;
  std::map<OptionIndex, Item> bans;
  std::vector<std::vector<Layer>> layers_by_part;
  std::uint32_t layers = 1;
  for (const Bookmark& part : parts) {
    if (meter.expired()) return std::nullopt;
    layers_by_part.push_back(layers_of(part, columns, bans));
    layers = std::max<std::uint32_t>(layers, layers_by_part.back().size());
  }

  const std::uint32_t bits = std::bit_width(std::max<std::size_t>(parts.size(), 1) - 1);
  const auto item_of_bit = [&](Item bit, bool is_set) { return bits + (2 * bit) + (is_set ? 1 : 0); };
  Matrix one;
  const Item first = one.leading_items = (3 * bits) + layers;  // Of the whole's items.
  const Item same_part = first + whole.item_count + bans.size();
  one.item_count = same_part + (layers > 1 ? 1 : 0);
  one.bounds.resize(first);
  one.bounds.insert(one.bounds.end(), whole.bounds.begin(), whole.bounds.end());
  for (const Item item : whole.sharp_items) one.sharp_items.push_back(first + item);
  for (Item option = 0; option < 2 * bits; ++option) {
    one.add_entry(option / 2);
    one.add_entry(item_of_bit(option / 2, option % 2 == 0));
    one.end_option(one.option_count());
  }
  for (std::uint32_t number = 0; number < parts.size(); ++number) {
    layers_by_part[number].resize(layers);
    for (Item bit = 0; bit < bits; ++bit) one.add_entry(item_of_bit(bit, has_bit(number, bit)));
    for (Item layer = 0; layer < layers; ++layer) {
      one.add_entry((3 * bits) + layer);
      if (layers > 1) one.add_entry(same_part, number + 1);
      for (const auto& [item, colour] : layers_by_part[number][layer]) one.add_entry(first + item, colour);
      one.end_option(one.option_count());
    }
  }
  for (OptionIndex option = 0; option < whole.option_count(); ++option) {
    for (std::uint32_t entry = whole.starts[option]; entry < whole.starts[option + 1]; ++entry)
      one.add_entry(first + whole.items[entry], whole.colour_at(entry));
    if (const auto ban = bans.find(option); ban != bans.end()) one.add_entry(first + ban->second);
    one.end_option(one.option_count());
  }
  return one;
}

}  // namespace

std::optional<std::vector<Bookmark>> parts_of(const Matrix& whole, Shard shard, const Job& job) {
  constexpr std::size_t kMaxParts = 1U << 20U;
  const Meter meter(job);
  const std::unique_ptr<Walker> dlx = make_dlx();
  dlx->load(whole);
  const std::size_t each =
      std::clamp<std::size_t>(5'000'000 / (whole.items.size() + whole.item_count + 1), 16, 1024);
  std::optional<Split> split = split_tree(*dlx, std::min(each * shard.count, kMaxParts), job);
  if (!split) return std::nullopt;
  // Neighbouring parts are alike, so dealing them in order would give some shards all the large ones.
  Random(1).shuffle(split->parts);
  std::vector<Part> own;
  for (std::size_t index = shard.index; index < split->parts.size(); index += shard.count)
    own.push_back(split->parts[index]);
  std::ranges::sort(own, {}, &Part::last_step);

  dlx->climb_to_root();
  Guide guide(*split, *dlx);
  std::vector<Bookmark> parts;
  for (const Part& part : own) {
    if (guide.go_to(part, meter.remaining()) || meter.expired()) return std::nullopt;
    parts.push_back(dlx->bookmark());
  }
  return parts;
}

Tally count_shard(const Matrix& whole, Shard shard, const Job& job, Searcher& engine, bool uses_symmetry) {
  const Meter meter(job);
  const Columns columns(whole);
  const std::optional<std::vector<Bookmark>> parts = parts_of(whole, shard, job);
  const auto cut_short = [&] { return Tally{0, meter.expired().value_or(Ending::budget), 0, 0}; };
  if (!parts) return cut_short();
  const auto kinds = uses_symmetry ? kinds_of(columns, *parts, meter) : std::nullopt;
  if (!kinds) {
    const std::optional<Matrix> one = as_one_problem(columns, *parts, meter);
    return one ? engine.search(*one, meter.remaining(), {}) : cut_short();
  }
  Tally total{0, Ending::finished, 0, 0};
  std::uint64_t nodes = 0;
  for (const Piece& kind : *kinds) {
    const Tally tally =
        engine.search(Residue(columns, kind.residue).to_matrix(), less(meter.remaining(), nodes), {});
    nodes += tally.nodes.value_or(0);
    add_costs(total, tally);
    total.solutions += tally.solutions * kind.ways;
    total.ending = tally.ending;
    if (total.ending != Ending::finished) break;
  }
  return total;
}

}  // namespace quadrille::cover
