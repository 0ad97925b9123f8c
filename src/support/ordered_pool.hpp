// Runs tasks on several threads and finishes them in the order of their submission, in bounded memory.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "support/cores.hpp"

namespace quadrille {

class OrderedPool {
 public:
  /// The second half of a task. These run one at a time, in order.
  using Finish = std::function<void()>;
  /// The first half, given the number of the thread that runs it.
  using Task = std::function<Finish(unsigned thread)>;

  /// With one thread, or if none can be started, submit() does the whole task itself.
  OrderedPool(Cores& cores, unsigned threads) : cores_(cores), thread_count_(threads) {}
  ~OrderedPool();
  OrderedPool(const OrderedPool&) = delete;
  OrderedPool& operator=(const OrderedPool&) = delete;

  /// Blocks while too many tasks are unfinished. Both rethrow what a task threw, after which none finishes.
  void submit(Task task);
  void wait();

 private:
  void serve(unsigned thread);
  void finish_ready_tasks(std::unique_lock<std::mutex>& lock);
  void wait_for_room(std::unique_lock<std::mutex>& lock, std::size_t most_unfinished);

  Cores& cores_;
  unsigned thread_count_;
  std::mutex mutex_;
  std::condition_variable task_waiting_;
  std::condition_variable task_finished_;
  std::deque<Task> waiting_;
  std::map<std::size_t, Finish> ready_;
  std::size_t submitted_ = 0;
  std::size_t finished_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace quadrille
