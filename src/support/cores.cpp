#include "support/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <future>
#include <memory>
#include <thread>
#include <vector>

namespace quadrille {

unsigned available_cores() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1U, std::thread::hardware_concurrency());
}

void parallel_for(Cores* cores, std::size_t count, const std::function<Worker()>& make_worker) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](const auto& before_each_task) {
    try {
      const Worker worker = make_worker();
      for (std::size_t task = next++; task < count; task = next++) {
        before_each_task();
        if (!worker(task)) next = count;
      }
    } catch (...) {
      next = count;
      throw;
    }
  };

  std::vector<std::future<void>> helpers;
  work([&] {
    while (cores != nullptr && cores->any_idle() && helpers.size() + 1 < cores->count() && next < count) {
      auto claim = std::make_unique<Cores::Claim>(*cores);
      helpers.push_back(std::async(std::launch::async, [&work, claim = std::move(claim)]() mutable {
        const auto held = std::move(claim);
        work([] {});
      }));
    }
  });
  for (auto& helper : helpers) helper.get();
}

}  // namespace quadrille
