#include "cover/solver.hpp"

#include <algorithm>

#include "cover/bitset.hpp"

namespace quadrille::cover {
namespace {

constexpr std::uint64_t kMaxBitsetBits = std::uint64_t{1} << 31U;  // 256 MB of columns.

/// Bit sets count every open item at every node, so they win only while the items are few.
constexpr std::ptrdiff_t kFewOpenItems = 128;

class TreeSearch final : public Solver {
 public:
  explicit TreeSearch(InstructionSet set) : bitset_(make_bitset(set)) {}

  Tally search(const Matrix& matrix, const Job& job, const Visitor& visit) override {
    const auto open_items = std::ssize(matrix.bounds) - std::ranges::count(matrix.bounds, kCovered);
    Solver& solver = open_items <= kFewOpenItems && bitset_can_do(matrix) ? *bitset_ : *dlx_;
    return solver.search(matrix, job, visit);
  }

 private:
  std::unique_ptr<Solver> bitset_;
  std::unique_ptr<Solver> dlx_ = make_dlx();
};

}  // namespace

bool bitset_can_do(const Matrix& matrix) {
  return matrix.is_plain() && std::uint64_t{matrix.item_count} * matrix.option_count() <= kMaxBitsetBits;
}

std::unique_ptr<Solver> make_bitset(InstructionSet set) {
  return dispatch(set, [](auto constant) { return make_bitset_kernel<constant()>(); });
}

std::unique_ptr<Solver> make_tree_search(InstructionSet set) { return std::make_unique<TreeSearch>(set); }

}  // namespace quadrille::cover
