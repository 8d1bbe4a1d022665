// Threads that start and end within one call, so that a process may fork between calls.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <future>
#include <system_error>
#include <vector>

#include "runtime/budget.hpp"

namespace tilepeg {

// Runs `work()` once on each of `threads` threads, the caller's among them. If one throws, the
// others are stopped and the first exception is thrown here.
template <class Work>
void run_on_threads(Budget& budget, std::size_t threads, Work&& work) {
  if (threads <= 1) return work();

  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto guarded = [&](auto&& action) {
    try {
      action();
    } catch (...) {
      if (!failed.test_and_set()) failure = std::current_exception();
      budget.halt(Stop::failure);
    }
  };

  std::vector<std::future<void>> helpers;
  try {
    while (helpers.size() + 1 < threads)
      helpers.push_back(std::async(std::launch::async, [&] { guarded(work); }));
  } catch (const std::system_error&) {
    // The system has no more threads to give; those that started share the work.
  }
  guarded(work);
  // Only this thread can see Ctrl-C, so it keeps looking while it waits.
  for (const auto& helper : helpers)
    while (helper.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready)
      guarded([&] { budget.check(); });
  if (failure) std::rethrow_exception(failure);
}

// Hands out 0, 1, ... count - 1 in order, each to one thread.
class Tickets {
 public:
  explicit Tickets(std::size_t count) : count_(count) {}

  bool take(std::size_t& ticket) {
    ticket = next_.fetch_add(1, std::memory_order_relaxed);
    return ticket < count_;
  }

 private:
  const std::size_t count_;
  std::atomic<std::size_t> next_ = 0;
};

}  // namespace tilepeg
