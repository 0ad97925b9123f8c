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

namespace quadrille::cover {

class Brancher {
 public:
  /// Forgets what it has learned.
  void reset(const Matrix& matrix, const Modifiers& modifiers) {
    branching_ = modifiers.branching;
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

  /// Such a rule takes any item with one branch or none before it asks for scores.
  [[nodiscard]] bool reads_sizes() const { return !follows_an_order() && branching_ != Branching::random; }
  /// False if all items have one price, so that the smallest or the first is the choice.
  [[nodiscard]] bool is_priced() const { return priced_; }
  /// Whether a choice depends on the search that came before it.
  [[nodiscard]] bool learns() const {
    return branching_ == Branching::random || branching_ == Branching::weighted || counts_failures();
  }
  [[nodiscard]] bool counts_failures() const { return branching_ == Branching::failures; }

  /// For a priced rule that reads sizes. It never falls as the branches grow.
  [[nodiscard]] float score(Item item, std::uint32_t branches) const {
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
    const Item blamed = branching_ == Branching::weighted ? item : guessed_;
    if (blamed == kNobody) return;
    ++records_[blamed].failures;
    reprice(blamed);
  }

 private:
  static constexpr Item kNobody = ~Item{0};
  static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio.
  static constexpr float kShunned = 0x1p60F;

  struct Record {
    float handicap;
    double tries = 1;
    double failures = 1;
  };

  [[nodiscard]] bool follows_an_order() const {
    return branching_ == Branching::first || branching_ == Branching::frontier;
  }

  void reprice(Item item) {
    const Record& record = records_[item];
    prices_[item] = record.handicap * static_cast<float>(record.tries / record.failures);
  }

  Branching branching_ = Branching::fewest;
  bool priced_ = false;
  std::uint64_t dice_ = 0;
  Item guessed_ = kNobody;
  std::vector<Record> records_;
  std::vector<float> prices_;
};

}  // namespace quadrille::cover
