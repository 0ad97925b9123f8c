// The readers of `cover` and `merge`. Whatever they accept must also be safe to solve or to add up.

#include <cstdlib>

#include "api/internals.hpp"
#include "cover/links/dlx.hpp"
#include "cover/trees/engines.hpp"
#include "io/cover_format.hpp"
#include "io/shard_record.hpp"

namespace quadrille {
namespace {

void count_both_ways(const cover::Matrix& matrix) {
  const Job job{.budget = {.max_nodes = 300}};
  const Tally searched = cover::make_dlx()->search(matrix, job, {});
  const Tally remembered = cover::make_memo(chosen_instruction_set())->search(matrix, job, {});
  const bool both_finished = searched.ending == Ending::finished && remembered.ending == Ending::finished;
  if (both_finished && searched.solutions != remembered.solutions) std::abort();
}

CoverReadOptions options_for(std::size_t choice) {
  if (choice == 6) return {.name_column = "name", .cost_column = "cost"};
  if (choice == 7) return {.name_column = "1", .skip_columns = {"3"}};
  if (choice == 8) return {.items_column = "items", .cost_column = "2"};
  if (choice == 9) return {.items_column = "3"};
  if (choice == 10) return {.cost_column = "1"};
  return {choice < 6 ? static_cast<CoverFormat>(choice) : CoverFormat::automatic};
}

}  // namespace
}  // namespace quadrille

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  quadrille::io::Input input = quadrille::io::Input::from_text("fuzz", {data, size});
  if (size % 12 == 11 && data[0] == '{') {
    quadrille::merge_shards(quadrille::io::read_shards(input));
  } else {
    const quadrille::CoverFile file = quadrille::io::read_cover(input, quadrille::options_for(size % 12));
    if (!file.costs.empty() && file.costs.size() != file.problem.option_count()) std::abort();
    quadrille::count_both_ways(quadrille::Internals::matrix_of(file.problem));
  }
  return 0;
} catch (const quadrille::InputError&) {
  return 0;
}
