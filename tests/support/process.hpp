#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace forsmith::testing {

/// Polls until the condition holds. False if it never does.
bool eventually(const std::function<bool()>& condition, std::chrono::seconds timeout = std::chrono::seconds{60});

/// A fresh folder that goes, with its content, when the test ends.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder(TemporaryFolder&&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(TemporaryFolder&&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// The path of a file in the folder, ready to be an argument.
  [[nodiscard]] std::string operator/(std::string_view name) const { return (path_ / name).string(); }
  /// Creates a file, and returns its path.
  std::string write(std::string_view name, std::string_view content) const;
  [[nodiscard]] std::string read(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

struct ProcessOptions {
  std::string input{};
  std::filesystem::path folder{};          ///< The working folder; by default the test's own
  std::vector<std::string> environment{};  ///< `NAME=value`, on top of the test's own
  std::chrono::seconds timeout{120};       ///< For each wait; past it the wait throws
};

struct Outcome {
  int exit_code = 0;  ///< 128 + the signal, if one ended the process
  std::string out;
  std::string err;
  std::size_t peak_memory = 0;  ///< Bytes, of the largest among the process and the children it waited for
};

/// A running program. It leads a process group, which is killed when this object goes.
class Process {
 public:
  /// `command[0]` is looked up on PATH.
  explicit Process(const std::vector<std::string>& command, const ProcessOptions& options = {});
  Process(const Process&) = delete;
  Process(Process&&) = delete;
  Process& operator=(const Process&) = delete;
  Process& operator=(Process&&) = delete;
  ~Process();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] bool is_running();
  void signal(int number) const;
  /// As Ctrl-C on a terminal does, signals the children too.
  void signal_group(int number) const;

  /// What it has written so far.
  [[nodiscard]] std::string out() const { return files_.read("out"); }
  [[nodiscard]] std::string err() const { return files_.read("err"); }
  /// Waits for a whole line that holds `text`, on either stream. Throws if the process ends without one.
  std::string wait_for_line(std::string_view text);
  Outcome wait();
  /// The processes that it has started. Empty too if the kernel does not list them.
  [[nodiscard]] std::vector<pid_t> children() const;

 private:
  TemporaryFolder files_;
  std::chrono::seconds timeout_;
  pid_t id_ = -1;
  std::optional<Outcome> outcome_;
};

Outcome run_program(const std::vector<std::string>& command, const ProcessOptions& options = {});

/// The command, run under bash's `ulimit` with this option, such as `-f 100`.
std::vector<std::string> under_ulimit(const std::string& option, std::vector<std::string> command);

/// The built program followed by `arguments`, for `Process`.
std::vector<std::string> forsmith_command(std::vector<std::string> arguments);
Outcome run_forsmith(std::vector<std::string> arguments, const ProcessOptions& options = {});

}  // namespace forsmith::testing
