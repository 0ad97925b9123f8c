// The readers of `cover` and `merge`. Whatever they accept must also be safe to solve or to add up.

#include <cstdlib>

#include "api/internals.hpp"
#include "cover/walker.hpp"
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

}  // namespace
}  // namespace quadrille

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  quadrille::io::Input input = quadrille::io::Input::from_text("fuzz", {data, size});
  if (size != 0 && data[0] == '{') {
    quadrille::merge_shards(quadrille::io::read_shards(input));
  } else {
    quadrille::count_both_ways(quadrille::Internals::matrix_of(quadrille::io::read_cover(input).problem));
  }
  return 0;
} catch (const quadrille::io::InputError&) {
  return 0;
}
