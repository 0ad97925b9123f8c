// Slices of a band's table, laid side by side so that one vector holds the same entry of each.
#pragma once

#include <span>
#include <vector>

#include "engines/bands/band_table.hpp"
#include "support/meter.hpp"

QUADRILLE_KERNEL_BEGIN

/// One thread's copy of a band's slices for a pass, with a partner of a1 in each lane.
class Interleaved {
 public:
  explicit Interleaved(SliceCache& cache)
      : cache_(cache),
        table_(cache.table()),
        workspace_(table_.make_workspace()),
        lanes_(kEntryLanes * table_.slice_vectors()) {}

  /// Lanes beyond the partners are zero if `pad_with_zeros`, and otherwise repeat the first.
  /// False if time ran out.
  bool load(std::span<const bands::Pair> partners, std::uint16_t bands::Pair::* member, bool pad_with_zeros,
            Entries* spare, const Meter& meter) {
    std::array<const Entry*, kEntryLanes> slices{};
    for (std::size_t lane = 0; lane < partners.size(); ++lane) {
      if (meter.expired()) return false;
      slices[lane] =
          cache_.acquire(partners[lane].*member, workspace_, spare + (lane * table_.slice_vectors()));
    }
    if (pad_with_zeros) zeros_.resize(table_.slice_vectors() * kEntryLanes);
    for (std::size_t lane = partners.size(); lane < kEntryLanes; ++lane) {
      slices[lane] = pad_with_zeros ? zeros_.data() : slices[0];
    }
    interleave(slices, table_.slice_vectors() * kEntryLanes, lanes_.data());
    for (const bands::Pair& pair : partners) cache_.release(pair.*member);
    return true;
  }

  [[nodiscard]] const char* row(std::size_t x2) const {
    return reinterpret_cast<const char*>(lanes_.data() + (x2 * table_.row_length()));
  }
  [[nodiscard]] std::size_t row_bytes() const { return table_.row_length() * sizeof(Entries); }

 private:
  SliceCache& cache_;
  const BandTable& table_;
  BandTable::Workspace workspace_;
  LargeBuffer<Entries> lanes_;
  std::vector<Entry> zeros_;
};

QUADRILLE_KERNEL_END
