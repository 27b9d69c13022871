#pragma once

#include <sys/types.h>

#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace forsmith {

class ChildProcess;

/// A server in a process of its own. It is restarted if it is killed, and it ends with this object or with this
/// process, even on `kill -9`. Ctrl-C does not reach it.
class ChildServer {
 public:
  struct Options {
    /// For messages.
    std::string name;
    /// Asked again for each restart. The first word is looked up on PATH.
    std::function<std::vector<std::string>()> command;
    /// `NAME=value`, on top of this process's.
    std::vector<std::string> environment{};
    /// A descriptor that the server holds open for as long as it lives, or -1.
    int inherited = -1;
    /// Picks the cause of a failure from the server's last lines of output. By default it is the last line.
    std::function<std::string(const std::deque<std::string>& lines)> explain{};
  };

  explicit ChildServer(Options options);
  ChildServer(const ChildServer&) = delete;
  ChildServer(ChildServer&&) = delete;
  ChildServer& operator=(const ChildServer&) = delete;
  ChildServer& operator=(ChildServer&&) = delete;
  ~ChildServer();

  /// Throws, with the server's last words, if it has failed. Bad input to it is an InputError.
  void check();
  /// The rest of a recent line of its output that starts so.
  [[nodiscard]] std::optional<std::string> line_after(std::string_view start);

 private:
  void supervise();
  /// Runs the server until it ends, and throws if it failed. Returns the signal that ended it, or 0.
  int run_once();
  [[nodiscard]] std::string last_words();

  Options options_;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::deque<std::string> lines_;
  std::stop_source stopping_;
  /// The server that is running now, if any.
  ChildProcess* child_ = nullptr;
  std::thread supervisor_;
};

}  // namespace forsmith
