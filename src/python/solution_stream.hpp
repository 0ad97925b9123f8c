// Solutions on demand, for a Python generator.
#pragma once

#include <nanobind/stl/unique_ptr.h>

#include <condition_variable>
#include <functional>
#include <mutex>

#include "bindings.hpp"
#include "quadrille/exact_cover.hpp"

namespace quadrille::python {

using Solutions = std::vector<std::vector<Option>>;

using SolutionVisitor = std::function<bool(std::span<const Option>)>;

inline CoverSettings settings_for(const Search& search, std::uint64_t limit, const StopFlag& stop) {
  return {.engine = search.engine,
          .threads = search.threads,
          .limit = limit,
          .budget = search.budget(stop),
          .seed = search.seed,
          .with = search.with,
          .without = search.without};
}

/// The library calls back with each solution, and Python wants to ask for them. So the search has a thread of
/// its own, which waits whenever it has found as many as were last asked for.
class SolutionStream {
 public:
  /// As CoverProblem::for_each. It owns what it searches.
  using Lister = std::function<Tally(const SolutionVisitor&, const CoverSettings&)>;

  SolutionStream(Lister list, std::uint64_t limit, const Search& search)
      : list_(std::move(list)),
        tally_(
            std::async(std::launch::async, &SolutionStream::run, this, settings_for(search, limit, stop_))) {}
  SolutionStream(const SolutionStream&) = delete;
  SolutionStream& operator=(const SolutionStream&) = delete;
  ~SolutionStream() { close(); }

  /// Up to `most`, and fewer if they are slow to come. None means that there are no more.
  Solutions take(std::size_t most) {
    Solutions taken = wait_for(most);
    if (taken.empty() && tally_.valid()) require_answer(tally_.get());
    return taken;
  }

  void close() {
    change([&] { stop_ = true; });
    if (tally_.valid()) tally_.wait();
  }

 private:
  template <class Change>
  void change(const Change& apply) {
    const std::scoped_lock lock(mutex_);
    apply();
    changed_.notify_all();
  }

  Tally run(const CoverSettings& settings) {
    try {
      Tally tally = list_([this](std::span<const Option> solution) { return offer(solution); }, settings);
      change([&] { ended_ = true; });
      return tally;
    } catch (...) {
      change([&] { ended_ = true; });
      throw;
    }
  }

  bool offer(std::span<const Option> solution) {
    std::unique_lock lock(mutex_);
    ready_.emplace_back(solution.begin(), solution.end());
    if (ready_.size() >= wanted_) changed_.notify_all();
    changed_.wait(lock, [&] { return stop_ || ready_.size() < wanted_; });
    return !stop_;
  }

  Solutions wait_for(std::size_t most) {
    const Unlocked unlocked;
    for (;; unlocked.handle_signals()) {
      std::unique_lock lock(mutex_);
      wanted_ = most;
      changed_.notify_all();
      changed_.wait_for(lock, kPatience, [&] { return ended_ || ready_.size() >= most; });
      if (ready_.empty() && !ended_) continue;
      wanted_ = 0;
      return std::exchange(ready_, {});
    }
  }

  Lister list_;
  StopFlag stop_ = false;
  std::mutex mutex_;  // Guards the next four.
  std::condition_variable changed_;
  Solutions ready_;
  std::size_t wanted_ = 0;
  bool ended_ = false;
  std::future<Tally> tally_;  // Last, since its thread uses the rest.
};

}  // namespace quadrille::python
