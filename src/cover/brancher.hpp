// The branching rules, for links and masks alike. A search branches on the first item of the least score.
//
// A score is the item's branches times its price. `weighted` cheapens an item with each dead end that it
// causes (Boussemart, Hemery, Lecoutre and Sais, 2004), and `failures` with the share of its branches that
// die before the next guess (Li, Yin and Li, 2021). Knuth's SSXCC brought both to exact cover.
#pragma once

#include <cstdint>
#include <vector>

#include "cover/modifiers.hpp"
#include "cover/order.hpp"
#include "support/random.hpp"

namespace quadrille::cover {

/// Steers a search that is at its root.
struct Advice {
  std::vector<Item> items;    ///< Until its first dead end, it branches on the first of these that is open.
  std::vector<float> merits;  ///< For each option. An item's options are tried from the greatest merit down.
};

class Brancher {
 public:
  /// Forgets what it has learned.
  void reset(const Matrix& matrix, const Modifiers& modifiers) {
    branching_ = modifiers.branching;
    is_steered_ = modifiers.is_steered();
    merits_.clear();
    places_.clear();
    priced_ = learns() || branching_ == Branching::frontier || modifiers.preference != Preference::none;
    dice_ = modifiers.seed * kOdd;
    guessed_ = kNobody;
    if (!priced_) return;
    const bool sharp = modifiers.preference == Preference::sharp;
    const bool nonsharp = modifiers.preference == Preference::nonsharp;
    records_.assign(matrix.primary_count(), {.handicap = sharp ? kShunned : 1});
    for (const Item item : matrix.sharp_items) records_[item].handicap = nonsharp ? kShunned : 1;
    if (branching_ == Branching::frontier) {
      for (float place = 1; const Item item : frontier_order(matrix, Meter({})).items)
        records_[item].handicap *= place++;
    }
    for (Item item = 0; item < matrix.leading_items; ++item) records_[item].handicap = 1 / kShunned;
    prices_.resize(records_.size());
    for (Item item = 0; item < records_.size(); ++item) reprice(item);
  }

  /// Only if the modifiers are steered. The salt breaks ties between items.
  void advise(Advice advice, std::uint64_t salt) {
    merits_ = std::move(advice.merits);
    places_.assign(advice.items.empty() ? 0 : records_.size(), kShunned);
    for (std::size_t place = advice.items.size(); place-- > 0;)
      places_[advice.items[place]] = static_cast<float>(place);
    for (Item item = 0; item < records_.size(); ++item) {
      records_[item].tie_breaker = 1 + (kTieNoise * noise(salt, item));
      reprice(item);
    }
    dead_ends_ = 0;
  }

  /// Empty if options are tried as the matrix has them.
  [[nodiscard]] const std::vector<float>& merits() const { return merits_; }
  /// Since the last advice.
  [[nodiscard]] std::uint64_t dead_ends() const { return dead_ends_; }

  /// Such a rule takes any item with one branch or none before it asks for scores.
  [[nodiscard]] bool reads_sizes() const { return !follows_an_order() && branching_ != Branching::random; }
  /// False if all items have one price, so that the smallest or the first is the choice.
  [[nodiscard]] bool is_priced() const { return priced_; }
  /// Whether a choice depends on the search that came before it.
  [[nodiscard]] bool learns() const {
    return branching_ == Branching::random || branching_ == Branching::weighted || counts_failures() ||
           is_steered_;
  }
  [[nodiscard]] bool counts_failures() const { return branching_ == Branching::failures; }

  /// For a priced rule that reads sizes. It never falls as the branches grow.
  [[nodiscard]] float score(Item item, std::uint32_t branches) const {
    if (!places_.empty()) return places_[item];
    return static_cast<float>(static_cast<std::int32_t>(branches)) * prices_[item];
  }

  /// For a priced rule that does not.
  [[nodiscard]] float blind_score(Item item) const {
    if (follows_an_order()) return prices_[item];
    std::uint64_t bits = (dice_ + item) * kOdd;
    bits = (bits ^ (bits >> 32U)) * kOdd;
    return static_cast<float>(1 + (bits >> 41U)) * prices_[item];
  }

  /// The search enters a branch of this item, which has several.
  void on_guess(Item item) {
    dice_ = (dice_ * kOdd) + 1;
    if (!counts_failures()) return;
    guessed_ = item;
    ++records_[item].tries;
    reprice(item);
  }

  /// This item has no branch.
  void on_dead_end(Item item) {
    ++dead_ends_;
    places_.clear();
    const Item blamed = branching_ == Branching::weighted ? item : guessed_;
    if (blamed == kNobody) return;
    ++records_[blamed].failures;
    reprice(blamed);
  }

 private:
  static constexpr Item kNobody = ~Item{0};
  static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio.
  static constexpr float kShunned = 0x1p60F;
  static constexpr float kTieNoise = 0.01F;

  struct Record {
    float handicap;
    float tie_breaker = 1;
    double tries = 1;
    double failures = 1;
  };

  [[nodiscard]] bool follows_an_order() const {
    return branching_ == Branching::first || branching_ == Branching::frontier;
  }

  void reprice(Item item) {
    const Record& record = records_[item];
    prices_[item] = record.handicap * record.tie_breaker * static_cast<float>(record.tries / record.failures);
  }

  Branching branching_ = Branching::fewest;
  bool priced_ = false;
  std::uint64_t dice_ = 0;
  Item guessed_ = kNobody;
  std::vector<Record> records_;
  std::vector<float> prices_;
  bool is_steered_ = false;
  std::vector<float> merits_;
  std::vector<float> places_;  // Of each item in the advice, while that is followed.
  std::uint64_t dead_ends_ = 0;
};

}  // namespace quadrille::cover
