#include <malloc.h>
#include <unistd.h>

#include <csignal>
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

Exit run_and_report(int count, char** arguments) {
  try {
    set_default_signal_handling();
    keep_freed_memory();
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

int main(int count, char** arguments) { return static_cast<int>(forsmith::cli::run_and_report(count, arguments)); }
