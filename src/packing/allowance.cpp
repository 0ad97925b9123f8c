#include "packing/allowance.hpp"

#include <algorithm>
#include <cmath>

namespace quadrille::packing {

void Allowance::check() const {
  if (budget_.interrupt != nullptr && budget_.interrupt->load(std::memory_order_relaxed))
    throw CutShort(Ending::interrupted);
  if (std::isfinite(budget_.seconds) && rest().seconds == 0) throw CutShort(Ending::budget);
}

bool Allowance::has_room_for(std::uint64_t bytes) const {
  return budget_.memory == 0 || held_ + bytes < budget_.memory;
}

void Allowance::hold(std::uint64_t bytes, std::string_view what) {
  if (!has_room_for(bytes)) {
    throw OutOfMemory("with " + std::string(what) + ", the puzzle needs at least " +
                      std::to_string(((held_ + bytes) >> 20U) + 1) +
                      " MB, which is more than the memory budget");
  }
  held_ += bytes;
}

Budget Allowance::rest() const {
  Budget rest = budget_;
  rest.seconds = std::max(rest.seconds - std::chrono::duration<double>(Clock::now() - start_).count(), 0.0);
  if (rest.memory != 0) rest.memory -= held_;
  return rest;
}

std::uint64_t bytes_of_problem(std::uint64_t items, std::uint64_t options, std::uint64_t uses) {
  return 2 * ((items * (sizeof(ItemRule) + 16)) + ((options + uses) * sizeof(Item)));
}

}  // namespace quadrille::packing
