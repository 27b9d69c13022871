#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <future>
#include <system_error>
#include <utility>

#include "support/processors.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

/// The child's descriptors after the standard three.
constexpr int inherited_number = 3;
constexpr int report_number = 4;

struct Pipe {
  FileDescriptor reader;
  FileDescriptor writer;
};

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw CannotStart("cannot make a pipe: " + std::generic_category().message(errno));
  }
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

FileDescriptor without_blocking(FileDescriptor file) {
  ::fcntl(file.get(), F_SETFL, O_NONBLOCK);
  return file;
}

std::vector<char*> null_terminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> changed_environment(const std::vector<std::string>& changes) {
  const auto name_of = [](std::string_view variable) { return variable.substr(0, variable.find('=')); };
  std::vector<std::string> variables;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    if (std::ranges::find(changes, name_of(*variable), name_of) == changes.end()) variables.emplace_back(*variable);
  }
  for (const std::string& change : changes) {
    if (name_of(change) != change) variables.push_back(change);
  }
  return variables;
}

/// All that the child needs between fork and exec, where it may not allocate.
struct Launch {
  std::vector<char*> command;
  std::vector<char*> environment;
  const char* folder;
  /// What becomes each of the child's descriptors, or -1. The last takes `errno` if the start fails.
  std::array<int, report_number + 1> descriptors;
  pid_t parent = ::getpid();
  cpu_set_t processors = whole_processor_mask();
};

/// As fork, but runs no library's fork handlers. Some, such as LLVM's OpenMP's, take locks that another thread may have
/// held at that moment, and the child then never starts.
pid_t fork_without_handlers() { return static_cast<pid_t>(::syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0)); }

/// Runs in the child, between fork and exec. It makes bare system calls where a sanitizer's wrapper would take a lock,
/// because another thread may have held that lock at the fork.
[[noreturn]] void become_program(Launch& launch) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != launch.parent) ::_exit(1);
  ::setpgid(0, 0);
  ::sched_setaffinity(0, sizeof launch.processors, &launch.processors);
  std::signal(SIGPIPE, SIG_DFL);

  // Every descriptor is first copied out of the way, since its number may be one that another is to take.
  for (int& descriptor : launch.descriptors) descriptor = ::fcntl(descriptor, F_DUPFD, report_number + 1);
  int number = 0;
  for (const int descriptor : launch.descriptors) {
    if (::syscall(SYS_dup3, descriptor, number, 0) < 0) ::syscall(SYS_close, number);
    ++number;
  }
  ::fcntl(report_number, F_SETFD, FD_CLOEXEC);
  // Libraries such as hiredis leave their sockets open across exec.
  ::syscall(SYS_close_range, report_number + 1, ~0U, 0);

  if (*launch.folder == '\0' || ::chdir(launch.folder) == 0) {
    ::execvpe(launch.command[0], launch.command.data(), launch.environment.data());
  }
  const int failure = errno;
  ::syscall(SYS_write, report_number, &failure, sizeof failure);
  ::syscall(SYS_exit_group, 127);
  __builtin_unreachable();
}

/// Appends what a pipe holds now, and closes it at its end. False if it held nothing.
bool read_from_pipe(FileDescriptor& pipe, std::string& text) {
  if (!pipe) return false;
  std::array<char, 1U << 16U> buffer;
  const ssize_t size = ::read(pipe.get(), buffer.data(), buffer.size());
  if (size == 0) pipe = {};
  if (size > 0) text.append(buffer.data(), static_cast<std::size_t>(size));
  return size > 0;
}

}  // namespace

std::string ChildResult::ending() const {
  return signal == 0 ? fmt::format("exited with {}", exit_code) : fmt::format("was killed by signal {}", signal);
}

ChildProcess::ChildProcess(ChildOptions options) : options_(std::move(options)) {
  if (options_.command.empty()) throw CannotStart("cannot start an empty command");
  try {
    start();
  } catch (...) {
    end();
    throw;
  }
}

ChildProcess::~ChildProcess() { end(); }

std::string ChildProcess::name() const { return quoted_path(options_.command.front()); }

void ChildProcess::start() {
  using enum ChildOptions::Errors;
  Pipe input = make_pipe();
  Pipe output = make_pipe();
  Pipe error = options_.errors == kept ? make_pipe() : Pipe{};
  Pipe report = make_pipe();
  ending_event_ = FileDescriptor(::eventfd(0, EFD_CLOEXEC));
  std::vector<std::string> environment = changed_environment(options_.environment);
  Launch launch{.command = null_terminated(options_.command),
                .environment = null_terminated(environment),
                .folder = options_.folder.c_str(),
                .descriptors = {input.reader.get(), output.writer.get(), error.writer.get(), -1, report.writer.get()}};
  if (options_.errors != kept) launch.descriptors[2] = options_.errors == shown ? STDERR_FILENO : output.writer.get();
  launch.descriptors[inherited_number] = options_.inherited;

  std::promise<int> forked;
  std::future<int> fork_failure = forked.get_future();
  parent_thread_ = std::thread([this, &launch, told = std::move(forked)]() mutable {
    const pid_t id = fork_without_handlers();
    if (id == 0) become_program(launch);
    id_ = id;
    told.set_value(id_ < 0 ? errno : 0);
    if (id_ > 0) await_ending();
  });
  int failure = fork_failure.get();
  report.writer = {};
  // A successful exec closes the pipe with nothing written.
  while (failure == 0 && ::read(report.reader.get(), &failure, sizeof failure) < 0 && errno == EINTR) continue;
  if (failure != 0) {
    throw CannotStart(fmt::format("cannot start {}: {}", name(), std::generic_category().message(failure)));
  }
  input_pipe_ = without_blocking(std::move(input.writer));
  input_reader_ = std::move(input.reader);
  output_pipe_ = without_blocking(std::move(output.reader));
  error_pipe_ = without_blocking(std::move(error.reader));
}

void ChildProcess::await_ending() {
  // The child is left unreaped until `end`, so that no signal can reach another process that is given its id.
  siginfo_t ending{};
  while (::waitid(P_PID, static_cast<id_t>(id_), &ending, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  result_.signal = ending.si_code == CLD_EXITED ? 0 : ending.si_status;
  result_.exit_code = ending.si_code == CLD_EXITED ? ending.si_status : 128 + ending.si_status;
  ended_ = true;
  ::eventfd_write(ending_event_.get(), 1);
}

void ChildProcess::end() {
  if (id_ > 0) {
    ::kill(id_, SIGKILL);
    ::killpg(id_, SIGKILL);
  }
  if (parent_thread_.joinable()) parent_thread_.join();
  if (id_ > 0) ::waitpid(id_, nullptr, 0);
}

void ChildProcess::signal(int number) const { ::kill(id_, number); }

void ChildProcess::send(std::string_view input) {
  queued_ += input;
  write_queued();
}

void ChildProcess::write_queued() {
  if (input_pipe_ && sent_ < queued_.size()) {
    const ssize_t size = ::write(input_pipe_.get(), queued_.data() + sent_, queued_.size() - sent_);
    sent_ += static_cast<std::size_t>(std::max<ssize_t>(size, 0));
  }
  if (sent_ < queued_.size()) return;
  queued_.clear();
  sent_ = 0;
  if (closing_input_) input_pipe_ = {};
}

bool ChildProcess::read_available() {
  constexpr std::size_t kept_error_bytes = 1U << 14U;
  const bool had_output = read_from_pipe(output_pipe_, output_);
  const bool had_errors = read_from_pipe(error_pipe_, errors_);
  if (errors_.size() > kept_error_bytes) errors_.erase(0, errors_.size() - kept_error_bytes);
  return had_output || had_errors;
}

void ChildProcess::exchange_until(const std::function<bool()>& is_done, Clock::time_point deadline) {
  constexpr int milliseconds_between_checks = 50;
  while (true) {
    // Read first, so that nothing the child wrote before it ended is missed.
    const bool had_ended = ended_;
    write_queued();
    const bool had_more = read_available();
    if (is_done() || (had_ended && !had_more)) return;
    if (output_.size() > options_.most_output_bytes) {
      throw EnvironmentError(fmt::format("{} wrote more than {} bytes", name(), options_.most_output_bytes));
    }
    if (options_.stop.stop_requested()) throw Interrupted();
    WorkWatch::check();
    if (Clock::now() >= deadline) throw ChildTimedOut(fmt::format("{} did not answer in time", name()));
    std::array<pollfd, 4> events = {{{queued_.empty() ? -1 : input_pipe_.get(), POLLOUT, 0},
                                     {output_pipe_.get(), POLLIN, 0},
                                     {error_pipe_.get(), POLLIN, 0},
                                     {ending_event_.get(), POLLIN, 0}}};
    ::poll(events.data(), events.size(), milliseconds_between_checks);
  }
}

std::optional<std::string> ChildProcess::read_line(Clock::time_point deadline) {
  std::size_t searched = 0;
  std::size_t length = std::string::npos;
  const auto has_line = [&] {
    length = output_.find('\n', std::exchange(searched, output_.size()));
    return length != std::string::npos;
  };
  if (!has_line()) exchange_until(has_line, deadline);
  if (length == std::string::npos) return std::nullopt;
  std::string line = output_.substr(0, length);
  output_.erase(0, length + 1);
  return line;
}

std::optional<std::string> ChildProcess::read(std::size_t size, Clock::time_point deadline) {
  const auto has_enough = [&] { return output_.size() >= size; };
  if (!has_enough()) exchange_until(has_enough, deadline);
  if (!has_enough()) return std::nullopt;
  std::string bytes = output_.substr(0, size);
  output_.erase(0, size);
  return bytes;
}

ChildResult ChildProcess::finish(Clock::time_point deadline) {
  closing_input_ = true;
  exchange_until([] { return false; }, deadline);
  return {result_.exit_code, result_.signal, std::exchange(output_, {}), errors_};
}

ChildResult run_child(ChildOptions options, std::string_view input, std::chrono::milliseconds patience) {
  ChildProcess child(std::move(options));
  child.send(input);
  return child.finish(Clock::now() + patience);
}

}  // namespace forsmith
