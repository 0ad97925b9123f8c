// Lets tasks that run at once take turns in the order of their numbers.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <set>

namespace quadrille {

class Turnstile {
 public:
  /// Blocks until every earlier task has passed.
  void wait_for_turn(std::size_t task) {
    std::unique_lock lock(mutex_);
    moved_.wait(lock, [&] { return next_ == task; });
  }

  [[nodiscard]] bool is_turn(std::size_t task) const { return next_ == task; }

  /// Marks a task as passed when it goes out of scope, whether or not the task waited for its turn.
  class Ticket {
   public:
    Ticket(Turnstile& turnstile, std::size_t task) : turnstile_(turnstile), task_(task) {}
    ~Ticket() { turnstile_.pass(task_); }
    Ticket(const Ticket&) = delete;
    Ticket& operator=(const Ticket&) = delete;

   private:
    Turnstile& turnstile_;
    std::size_t task_;
  };

 private:
  void pass(std::size_t task) {
    const std::lock_guard lock(mutex_);
    passed_.insert(task);
    while (passed_.erase(next_) != 0) ++next_;
    moved_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable moved_;
  std::atomic<std::size_t> next_ = 0;
  std::set<std::size_t> passed_;
};

}  // namespace quadrille
