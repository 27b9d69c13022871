#include "cli/frame/signer_options.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "cli/frame/command.hpp"
#include "oracle/signers/library.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {
namespace {

bool is_inside_library() { return oracle::NistLibrary::call_began.load() != Clock::time_point(); }

/// Safe in a signal handler.
[[noreturn]] void end_for_library(std::string_view line) {
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, line.data(), line.size());
  ::_exit(static_cast<int>(Exit::environment));
}

void on_library_crash(int signal) {
  if (is_inside_library()) {
    end_for_library(signal == SIGABRT ? "forsmith: the signer library aborted\n"
                                      : "forsmith: the signer library crashed\n");
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

double parse_signer_timeout(std::string_view text) {
  const double seconds = parse_seconds(text);
  if (seconds <= 0) throw InputError("a signature takes more than no time");
  return seconds;
}

}  // namespace

void SignerOptions::declare(Options& options) {
  options.add("--signer LIBRARY", library, "Sign with this shared library, which has the NIST signature API");
  options.add("--symbol-prefix TEXT", symbol_prefix, "What the names of its functions start with").needs("--signer");
  options
      .add("--signer-command CMD", command,
           "Sign with this command: on the files {message} and {signature}, or else on lines of hex")
      .excludes("--signer")
      .needs("--public-key");
  options.add("--public-key FILE", public_key, "The signer's key: raw, hex, PEM or DER. Any other is refused");
  options.add("--signer-timeout T", timeout_seconds, parse_signer_timeout,
              "Give up on a signature after this long (default: 60s)");
}

void SignerOptions::guard_library() const {
  // The handler has a stack of its own, since the library may have overflowed this thread's.
  static std::array<char, std::size_t{1} << 16U> handler_stack;
  stack_t stack{};
  stack.ss_sp = handler_stack.data();
  stack.ss_size = handler_stack.size();
  ::sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = on_library_crash;
  action.sa_flags = SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) ::sigaction(signal, &action, nullptr);
  std::atexit([] {
    if (is_inside_library()) end_for_library("forsmith: the signer library called exit\n");
  });
  std::thread([limit = std::chrono::duration<double>(timeout_seconds)] {
    while (true) {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      const Clock::time_point began = oracle::NistLibrary::call_began;
      if (began == Clock::time_point() || Clock::now() - began < limit) continue;
      end_for_library(fmt::format(
          "forsmith: the signer library did not return within {}; raise --signer-timeout if it is that slow\n",
          format_seconds(limit.count())));
    }
  }).detach();
}

}  // namespace forsmith::cli
