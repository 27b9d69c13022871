#pragma once

#include <sys/types.h>

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace forsmith {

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
  /// Returns its status as `waitpid` gives it.
  int run_once();
  void collect_output(int pipe);

  Options options_;
  std::mutex mutex_;
  pid_t id_ = 0;
  bool stopping_ = false;
  std::optional<int> failed_with_;
  std::deque<std::string> lines_;
  /// The kernel kills the server when the thread that started it ends.
  std::thread supervisor_;
};

}  // namespace forsmith
