#include "cover/plan/plan.hpp"

#include <numeric>

#include "cover/links/dlx.hpp"
#include "cover/plan/reduce.hpp"
#include "cover/residue.hpp"

namespace quadrille::cover {

std::optional<Plan> plan_for(const Matrix& matrix, const Meter& meter) {
  require_memory(meter.remaining().budget, bytes_of_links(matrix), "the search");
  if (sizes_refute(matrix)) return std::nullopt;
  std::optional<Reduced> reduced = reduce(matrix, meter);
  if (!reduced) return std::nullopt;
  return Plan{std::move(reduced->forced), Components(std::move(reduced->rest))};
}

// An item whose options are all of one size, such as a piece of a puzzle, takes a known part of the total.
// The other options must make up the rest, which their greatest common divisor must therefore divide.
bool sizes_refute(const Matrix& matrix) {
  std::vector<std::int64_t> sizes;
  for (OptionIndex option = 0; option < matrix.option_count(); ++option)
    sizes.push_back(
        std::ranges::count_if(matrix.option(option), [&](Item item) { return matrix.is_exact(item); }));
  const Columns columns(matrix);
  std::int64_t rest = 0;
  for (Item item = 0; item < matrix.primary_count(); ++item) {
    if (!matrix.is_exact(item)) continue;
    const std::span<const Columns::Entry> column = columns.of(item);
    const std::int64_t size = column.empty() ? 0 : sizes[column.front().option];
    const auto has_that_size = [&](Columns::Entry entry) { return sizes[entry.option] == size; };
    const std::int64_t uses = std::min<std::int64_t>(matrix.bounds[item].lower, std::ssize(column));
    if (uses < matrix.bounds[item].lower) return false;  // There is a plainer reason.
    rest += uses;
    if (size == 0 || !std::ranges::all_of(column, has_that_size)) continue;
    rest -= uses * size;
    for (const Columns::Entry entry : column) sizes[entry.option] = 0;
  }
  const std::int64_t divisor =
      std::accumulate(sizes.begin(), sizes.end(), std::int64_t{0}, std::gcd<std::int64_t, std::int64_t>);
  return rest < 0 || (divisor == 0 ? rest != 0 : rest % divisor != 0);
}

Count product_of(std::span<const Count> factors) {
  if (factors.size() < 2) return factors.empty() ? 1 : factors[0];
  return product_of(factors.first(factors.size() / 2)) * product_of(factors.subspan(factors.size() / 2));
}

}  // namespace quadrille::cover
