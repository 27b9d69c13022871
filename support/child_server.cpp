#include "support/child_server.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <ranges>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr int could_not_start = 127;

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs between fork and exec, where it may not allocate.
[[noreturn]] void become_server(pid_t parent, int output, int inherited, char** command, char** environment) {
  constexpr int kept = 3;
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(could_not_start);
  ::setpgid(0, 0);
  ::dup2(output, STDOUT_FILENO);
  ::dup2(output, STDERR_FILENO);
  if (inherited >= 0) ::fcntl(::dup2(inherited, kept), F_SETFD, 0);
  // hiredis and Asio leave their sockets open across exec.
  ::syscall(SYS_close_range, inherited >= 0 ? kept + 1 : kept, ~0U, 0);
  ::execvpe(command[0], command, environment);
  ::_exit(could_not_start);
}

}  // namespace

ChildServer::ChildServer(Options options) : options_(std::move(options)), supervisor_([this] { supervise(); }) {}

ChildServer::~ChildServer() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  // Whatever a server acknowledged is on disk already, and Redis would take a tenth of a second to notice SIGTERM.
  if (id_ > 0) ::kill(id_, SIGKILL);
  lock.unlock();
  supervisor_.join();
}

void ChildServer::check() {
  constexpr int bad_input = 2;
  const std::scoped_lock lock(mutex_);
  if (!failed_with_) return;
  if (failed_with_ == could_not_start) {
    throw EnvironmentError(
        fmt::format("cannot start {}: is '{}' installed?", options_.name, options_.command().front()));
  }
  // Redis names the cause one line before it says that it is exiting.
  std::string words;
  for (const std::string& line : lines_ | std::views::drop(lines_.size() - std::min<std::size_t>(lines_.size(), 3))) {
    const std::size_t start = line.find(line.starts_with("forsmith: ") ? ": " : "# ");
    if (start != std::string::npos) words += (words.empty() ? "" : "; ") + printable(line.substr(start + 2), 200);
  }
  if (failed_with_ == bad_input) throw InputError(words);
  throw EnvironmentError(fmt::format("{} stopped: {}", options_.name, words));
}

std::optional<std::string> ChildServer::line_after(std::string_view start) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& line : lines_) {
    if (line.starts_with(start)) return line.substr(start.size());
  }
  return std::nullopt;
}

void ChildServer::supervise() {
  for (int restarts = 0;; ++restarts) {
    const int status = run_once();
    std::unique_lock lock(mutex_);
    if (stopping_) return;
    if (WIFEXITED(status) && WEXITSTATUS(status) != 0) {
      failed_with_ = WEXITSTATUS(status);
      return;
    }
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(std::min(10 * restarts, 200)));
  }
}

int ChildServer::run_once() {
  std::vector<std::string> command = options_.command();
  std::vector<std::string> environment = options_.environment;
  for (char** variable = environ; *variable != nullptr; ++variable) environment.emplace_back(*variable);
  std::vector<char*> command_words = c_strings(command);
  std::vector<char*> variables = c_strings(environment);
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return W_EXITCODE(could_not_start, 0);
  const FileDescriptor reading(ends[0]);
  FileDescriptor writing(ends[1]);

  std::unique_lock lock(mutex_);
  if (stopping_) return 0;
  const pid_t parent = ::getpid();
  id_ = ::fork();
  if (id_ == 0) become_server(parent, writing.get(), options_.inherited, command_words.data(), variables.data());
  if (id_ < 0) return W_EXITCODE(could_not_start, 0);
  lock.unlock();
  writing = {};
  collect_output(reading.get());

  // Reaped under the lock, so that no signal can go to another process that is given its id.
  lock.lock();
  int status = 0;
  ::waitpid(std::exchange(id_, 0), &status, 0);
  return status;
}

void ChildServer::collect_output(int pipe) {
  constexpr std::size_t kept_lines = 16;
  std::string text;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t got = ::read(pipe, buffer.data(), buffer.size());
    if (got == 0 || (got < 0 && errno != EINTR)) return;
    text.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
    for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n')) {
      const std::scoped_lock lock(mutex_);
      lines_.push_back(text.substr(0, end));
      if (lines_.size() > kept_lines) lines_.pop_front();
      text.erase(0, end + 1);
    }
  }
}

}  // namespace forsmith
