#include "cli/frame/interruption.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <ctime>
#include <thread>

#include "cli/frame/output.hpp"

namespace forsmith::cli {
namespace {

sem_t interruption;
std::atomic<std::int64_t> first_interruption_ms = 0;

void on_interruption(int /*signal*/) {
  // Tools such as `timeout` signal the process and then its group, which is still one request.
  constexpr std::int64_t one_request_ms = 200;
  timespec now{};
  ::clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t now_ms = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (first_interruption_ms.compare_exchange_strong(first, now_ms)) {
    ::sem_post(&interruption);
  } else if (now_ms - first > one_request_ms) {
    ::_exit(static_cast<int>(Exit::interrupted));
  }
}

}  // namespace

std::stop_token catch_interruption() {
  static const std::stop_token token = [] {
    // Never freed, since the thread below outlives `main`.
    static auto* const source = new std::stop_source();
    ::sem_init(&interruption, 0, 0);
    // A signal handler may not request a stop itself.
    std::thread([] {
      while (::sem_wait(&interruption) != 0) continue;
      source->request_stop();
    }).detach();
    std::signal(SIGINT, on_interruption);
    std::signal(SIGTERM, on_interruption);
    return source->get_token();
  }();
  return token;
}

void supervise_from_terminal(Supervision& supervision) {
  supervision.stop = catch_interruption();
  supervision.warn = [](const std::string& line) { print_warning(line); };
}

}  // namespace forsmith::cli
