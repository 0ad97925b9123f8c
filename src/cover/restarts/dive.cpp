#include "cover/restarts/dive.hpp"

#include <limits>
#include <numeric>

#include "cover/tuning.hpp"

namespace quadrille::cover {

Dive::Dive(const Matrix& matrix) : columns_(matrix) { root_.settle(); }

void Dive::begin(bool is_in_chain, Random& random) {
  if (is_in_chain_) last_in_chain_ = residue_.packed().chosen;
  is_in_chain_ = is_in_chain;
  beliefs_ = at_root_;
  live_.resize(columns_.matrix.option_count());
  std::iota(live_.begin(), live_.end(), 0);

  std::vector<OptionIndex> kept = is_in_chain ? last_in_chain_ : std::vector<OptionIndex>();
  const std::uint64_t percent =
      tuning::kLeastPercentKept + random.below(1 + tuning::kMostPercentKept - tuning::kLeastPercentKept);
  std::erase_if(kept, [&](OptionIndex) { return random.below(100) >= percent; });
  const std::size_t fitting = start_with(kept);
  if (is_over_) start_with(std::span(kept).first(fitting));
}

/// Returns how many of them it went through before a dead end.
std::size_t Dive::start_with(std::span<const OptionIndex> options) {
  residue_ = root_;
  items_.clear();
  is_over_ = false;
  for (std::size_t index = 0; index < options.size(); ++index) {
    if (residue_.packed().live[options[index]]) choose(options[index]);
    if (is_over_) return index;
  }
  return options.size();
}

double Dive::step(Random& random) {
  const double work = beliefs_.update(residue_, tuning::kPassesAnUpdate);
  if (passes_at_root_ < tuning::kPassesAtTheRoot) {
    passes_at_root_ += tuning::kPassesAnUpdate;
    at_root_ = beliefs_;
    return work;
  }
  std::erase_if(live_, [&](OptionIndex option) { return !residue_.packed().live[option]; });
  const double stale = tuning::kStaleBeliefs * residue_.live_count();
  is_over_ = live_.empty();
  for (const OptionIndex option : likeliest_options(random)) {
    if (is_over_ || residue_.live_count() < stale) break;
    if (residue_.packed().live[option]) choose(option);
  }
  return work;
}

/// Enough to make the beliefs stale, the likeliest first, with a little noise.
std::vector<OptionIndex> Dive::likeliest_options(Random& random) const {
  const std::uint64_t salt = random.below(~std::uint64_t{0});
  std::vector<std::pair<float, OptionIndex>> ranked;
  ranked.reserve(live_.size());
  for (const OptionIndex option : live_)
    ranked.emplace_back(beliefs_.odds()[option] * (1 + (tuning::kBeliefNoise * noise(salt, option))), option);
  const double wanted =
      std::min<double>(live_.size(), 1 + ((1 - tuning::kStaleBeliefs) * columns_.matrix.primary_count()));
  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(wanted);
  std::ranges::partial_sort(ranked, end, std::greater());
  std::vector<OptionIndex> options;
  std::transform(ranked.begin(), end, std::back_inserter(options), [](auto pair) { return pair.second; });
  return options;
}

/// The search is to branch on the option's smallest item, of those that it fills.
void Dive::choose(OptionIndex option) {
  items_.push_back(std::ranges::min(columns_.matrix.option(option), {}, [&](Item item) {
    return std::tuple(item >= columns_.matrix.primary_count(), residue_.bounds_of(item) != kExactlyOnce,
                      residue_.size_of(item));
  }));
  options_left_ = residue_.live_count();
  residue_.choose(option);
  is_over_ = !residue_.settle();
  if (!is_over_) options_left_ = residue_.live_count();
}

Advice Dive::advice() const {
  Advice advice{items_, {beliefs_.odds().begin(), beliefs_.odds().end()}};
  for (const OptionIndex option : residue_.packed().chosen)
    advice.merits[option] = std::numeric_limits<float>::max();
  return advice;
}

}  // namespace quadrille::cover
