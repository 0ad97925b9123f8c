#include "support/ordered_pool.hpp"

namespace quadrille {

OrderedPool::~OrderedPool() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  task_waiting_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void OrderedPool::submit(Task task) {
  if (thread_count_ > 1 && threads_.size() < thread_count_ &&
      !try_to_start([&] { threads_.emplace_back(&OrderedPool::serve, this, threads_.size()); })) {
    thread_count_ = threads_.size();
  }
  if (threads_.empty()) {
    const Cores::Claim claim(cores_);
    task(0)();
    return;
  }
  std::unique_lock lock(mutex_);
  // A few tasks for each thread let the others go on while one is slow.
  wait_for_room(lock, 4 * std::size_t{thread_count_});
  waiting_.push_back(std::move(task));
  ++submitted_;
  task_waiting_.notify_one();
}

void OrderedPool::wait() {
  std::unique_lock lock(mutex_);
  wait_for_room(lock, 0);
}

void OrderedPool::wait_for_room(std::unique_lock<std::mutex>& lock, std::size_t most_unfinished) {
  task_finished_.wait(lock, [&] { return failure_ || submitted_ - finished_ <= most_unfinished; });
  if (failure_) std::rethrow_exception(failure_);
}

void OrderedPool::serve(unsigned thread) {
  std::unique_lock lock(mutex_);
  for (;;) {
    task_waiting_.wait(lock, [&] { return closing_ || !waiting_.empty(); });
    if (closing_ || failure_) return;
    const std::size_t number = submitted_ - waiting_.size();
    Task task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    Finish finish;
    std::exception_ptr failure;
    try {
      const Cores::Claim claim(cores_);
      finish = task(thread);
    } catch (...) {
      failure = std::current_exception();
    }
    task = nullptr;
    lock.lock();
    try {
      ready_.emplace(number,
                     failure ? Finish([failure] { std::rethrow_exception(failure); }) : std::move(finish));
    } catch (const std::bad_alloc&) {  // With no memory to wait its turn, the run ends here.
      failure_ = std::current_exception();
      task_finished_.notify_all();
    }
    finish_ready_tasks(lock);
  }
}

/// While a task is being finished it is out of ready_ but not yet counted, so no other thread can overtake
/// it.
void OrderedPool::finish_ready_tasks(std::unique_lock<std::mutex>& lock) {
  while (auto next = ready_.extract(finished_)) {
    lock.unlock();
    std::exception_ptr failure;
    try {
      next.mapped()();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = failure;
    finished_ += failure ? 0 : 1;
    task_finished_.notify_all();
  }
}

}  // namespace quadrille
