#pragma once

#include <sys/types.h>

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "support/clock.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace forsmith {

/// The program is missing, or may not be run.
class CannotStart : public EnvironmentError {
 public:
  using EnvironmentError::EnvironmentError;
};

/// A child process did not answer, or did not end, by its deadline.
class ChildTimedOut : public EnvironmentError {
 public:
  using EnvironmentError::EnvironmentError;
};

struct ChildOptions {
  /// Where the child's standard error goes: to `ChildProcess::errors`, into its output, or to this process's own.
  enum class Errors : std::uint8_t { kept, with_output, shown };

  /// The program, looked up on PATH, and its arguments. No shell reads them.
  std::vector<std::string> command{};
  /// Each `NAME=value` adds to or replaces this process's environment, and a bare `NAME` removes the variable.
  std::vector<std::string> environment{};
  /// The working folder; by default this process's.
  std::filesystem::path folder{};
  Errors errors = Errors::kept;
  /// A descriptor that the child gets as number 3, or -1. It gets no other but its three standard streams.
  int inherited = -1;
  /// More unread output than this is an EnvironmentError.
  std::size_t most_output_bytes = std::size_t{1} << 28U;
  /// Makes every wait throw Interrupted. Waits also obey the thread's `WorkWatch`.
  std::stop_token stop{};
};

struct ChildResult {
  /// 128 plus the signal, if one ended the child.
  int exit_code = 0;
  /// The signal that ended the child, or 0.
  int signal = 0;
  std::string output{};
  /// The end of its standard error.
  std::string errors{};

  /// "exited with 2" or "was killed by signal 9", for messages.
  [[nodiscard]] std::string ending() const;
};

/// Another program, run with pipes for its standard streams. It may use every processor that this process was given.
/// It leads a process group of its own, so Ctrl-C does not reach it. The group is killed with this object, and the
/// child dies with this process, even on `kill -9`. One thread at a time may use the object; any may call `signal`.
class ChildProcess {
 public:
  static constexpr Clock::time_point no_deadline = Clock::time_point::max();

  /// Throws CannotStart.
  explicit ChildProcess(ChildOptions options);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess(ChildProcess&&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ChildProcess& operator=(ChildProcess&&) = delete;
  ~ChildProcess();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] bool has_ended() const { return ended_; }
  void signal(int number) const;

  /// Queues bytes for its standard input. It never blocks: the waits below send what does not fit in the pipe.
  void send(std::string_view input);

  // Each wait throws ChildTimedOut at its deadline, and leaves the child running.

  /// The next line of output, without its line feed. Nothing if the output ends first.
  [[nodiscard]] std::optional<std::string> read_line(Clock::time_point deadline);
  /// The next `size` bytes of output. Nothing if the output ends first.
  [[nodiscard]] std::optional<std::string> read(std::size_t size, Clock::time_point deadline);
  /// Closes its input, and waits for it to end. The result has the output that was not yet read.
  [[nodiscard]] ChildResult finish(Clock::time_point deadline);

  /// The last 16 KiB that the waits have read from its standard error.
  [[nodiscard]] const std::string& errors() const { return errors_; }

 private:
  void start();
  void await_ending();
  void end();
  /// Moves bytes through the pipes until `is_done` holds, or the child has ended and its output has been read.
  void exchange_until(const std::function<bool()>& is_done, Clock::time_point deadline);
  void write_queued();
  /// False if neither pipe had anything.
  bool read_available();
  [[nodiscard]] std::string name() const;

  ChildOptions options_;
  pid_t id_ = -1;
  FileDescriptor input_pipe_;
  /// Held open, so that writing to a child that has ended raises no SIGPIPE.
  FileDescriptor input_reader_;
  FileDescriptor output_pipe_;
  FileDescriptor error_pipe_;
  /// Becomes readable when the child ends.
  FileDescriptor ending_event_;

  std::string queued_;
  std::size_t sent_ = 0;
  bool closing_input_ = false;
  std::string output_;
  std::string errors_;

  ChildResult result_;
  std::atomic<bool> ended_ = false;
  /// Starts the child and waits for it, because the kernel kills a child when the thread that started it ends.
  std::thread parent_thread_;
};

/// Runs a program to its end on this input. Past `patience` it is killed, and this throws ChildTimedOut.
[[nodiscard]] ChildResult run_child(ChildOptions options, std::string_view input, std::chrono::milliseconds patience);

}  // namespace forsmith
