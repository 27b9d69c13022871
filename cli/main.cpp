#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <vector>

#include "cli/frame/dispatch.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/wording.hpp"
#include "support/errors.hpp"

namespace forsmith::cli {
namespace {

Exit report_failure(Exit code, const std::string& cause) {
  print_note("forsmith: " + with_option_names(cause));
  return code;
}

void set_default_signal_handling() {
  // A reader or client that has left, or a file past its size limit, is an error for the writer to handle.
  std::signal(SIGPIPE, SIG_IGN);
  // A parent that ignores this signal passes that on, and the exit codes of our own children would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
  // Commands with progress to keep install their own handler.
  std::signal(SIGINT, [](int /*signal*/) { ::_exit(static_cast<int>(Exit::interrupted)); });
}

/// Each job fills and frees a few megabytes. Handing them back to the kernel would cost a page fault every 4 KiB.
void keep_freed_memory() {
#ifdef M_TRIM_THRESHOLD
  ::mallopt(M_MMAP_THRESHOLD, 16 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

/// Set once `main` has chosen the exit code.
std::atomic<bool> has_exit_code = false;

/// A library may end the process with 1, which here means "no". OpenMP does so when it cannot start a thread.
void correct_foreign_exit(int code, void* /*unused*/) {
  if (has_exit_code || code != static_cast<int>(Exit::no)) return;
  std::fputs("forsmith: a library gave up, as above; if it could not start a thread, lower --threads\n", stderr);
  ::_exit(static_cast<int>(Exit::environment));
}

/// glibc reserves 64 MiB of address space for each thread's heap, which would soon use up a `ulimit -v`.
void fit_heaps_to_address_space() {
  constexpr rlim_t space_per_heap = rlim_t{512} << 20U;
  rlimit space{};
  if (::getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY) return;
  ::mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(space.rlim_cur / space_per_heap, 1, 1024)));
}

Exit run_and_report(int count, char** arguments) {
  try {
    set_default_signal_handling();
    keep_freed_memory();
    fit_heaps_to_address_space();
    ::on_exit(correct_foreign_exit, nullptr);
    return dispatch(std::vector<std::string>(arguments + 1, arguments + count));
  } catch (const InputError& error) {
    return report_failure(Exit::bad_input, error.what());
  } catch (const Interrupted& error) {
    return report_failure(Exit::interrupted, error.what());
  } catch (const std::bad_alloc&) {
    return report_failure(Exit::environment, "out of memory");
  } catch (const std::exception& error) {
    return report_failure(Exit::environment, error.what());
  }
}

}  // namespace
}  // namespace forsmith::cli

int main(int count, char** arguments) {
  const forsmith::cli::Exit code = forsmith::cli::run_and_report(count, arguments);
  forsmith::cli::has_exit_code = true;
  return static_cast<int>(code);
}
