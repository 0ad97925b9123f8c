// One 9x9 puzzle at a time, for callers who cannot fill the lanes of `slice`.

#include <array>

#include "engines/factories.hpp"
#include "engines/slice/position.hpp"

QUADRILLE_KERNEL_BEGIN
namespace {

class Solo final : public engines::SerialEngine {
 public:
  Tally search_one(const sudoku::Puzzle& puzzle, const engines::Request& request,
                   engines::Collector& collector) override {
    Meter meter(request);
    std::size_t height = 1;
    stack_[0].load(puzzle);
    while (height != 0) {
      Position& position = stack_[height - 1];
      const Position::State state = position.settle();
      if (state == Position::State::dead) {
        --height;
      } else if (state == Position::State::solved) {
        if (!request.only_counts()) position.store_solution(solution_);
        if (!collector.accept(solution_)) return {collector.count(), Ending::limit, {}, meter.spent()};
        --height;
      } else if (meter.spend()) {
        position.split(position.guess(), stack_[height++]);
      } else {
        break;
      }
    }
    return {collector.count(), meter.ending(), {}, meter.spent()};
  }

 private:
  std::array<Position, 82> stack_;  // Each guess fills a cell.
  std::array<Value, 81> solution_{};
};

}  // namespace
QUADRILLE_KERNEL_END

namespace quadrille::engines {

template <>
std::unique_ptr<Engine> make_solo_kernel<QUADRILLE_SET::kSet>() {
  return std::make_unique<QUADRILLE_SET::Solo>();
}

}  // namespace quadrille::engines
