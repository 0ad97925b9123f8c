// Multiplicities. A *quota* is a primary item that may be used more than once, so that bit sets cannot
// say how it stands. Its uses are counted here.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "cover/matrix.hpp"

namespace quadrille::cover {

class Quotas {
 public:
  struct Quota {
    Item item;
    Bounds bounds;
    std::uint32_t uses = 0;
  };

  void load(const Matrix& matrix) {
    quotas_.clear();
    widest_ = 0;
    for (Item item = 0; item < matrix.primary_count(); ++item) {
      const auto [lower, upper] = matrix.bounds[item];
      if (upper < 2) continue;
      quotas_.push_back({item, {std::min(lower, matrix.option_count() + 1), upper}});
      widest_ = std::max<unsigned>(widest_, std::bit_width(upper));
    }
    if (quotas_.empty()) return;
    std::vector<std::uint32_t> number_of(matrix.item_count, 0);
    for (std::uint32_t number = 0; number < count(); ++number) number_of[quotas_[number].item] = number + 1;
    starts_.assign(1, 0);
    members_.clear();
    for (std::uint32_t option = 0; option < matrix.option_count(); ++option) {
      for (const Item item : matrix.option(option)) {
        if (number_of[item] != 0) members_.push_back(number_of[item] - 1);
      }
      starts_.push_back(members_.size());
    }
  }

  [[nodiscard]] bool any() const { return !quotas_.empty(); }
  [[nodiscard]] std::uint32_t count() const { return quotas_.size(); }
  Quota& operator[](std::uint32_t number) { return quotas_[number]; }
  const Quota& operator[](std::uint32_t number) const { return quotas_[number]; }

  /// The numbers of the quotas that an option uses. There must be a quota.
  [[nodiscard]] std::span<const std::uint32_t> of(std::uint32_t option) const {
    return {members_.data() + starts_[option], members_.data() + starts_[option + 1]};
  }

  /// The uses of all quotas, packed, take this many words.
  [[nodiscard]] std::size_t key_words() const { return any() ? ((count() - 1) / (64 / widest_)) + 1 : 0; }

  void write_key(std::uint64_t* key) const {
    for (std::size_t first = 0; first < count(); first += 64 / widest_) {
      std::uint64_t word = 0;
      for (std::size_t number = first; number < std::min<std::size_t>(first + (64 / widest_), count());
           ++number)
        word = (word << widest_) | quotas_[number].uses;
      *key++ = word;
    }
  }

 private:
  std::vector<Quota> quotas_;
  unsigned widest_ = 0;  // The bits of the highest upper bound.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> members_;
};

}  // namespace quadrille::cover
