#include "support/child_server.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <memory>
#include <utility>

#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace forsmith {

ChildServer::ChildServer(Options options) : options_(std::move(options)), supervisor_([this] { supervise(); }) {}

ChildServer::~ChildServer() {
  std::unique_lock lock(mutex_);
  stopping_.request_stop();
  // Whatever a server acknowledged is on disk already, and Redis would take a tenth of a second to notice SIGTERM.
  if (child_ != nullptr) child_->signal(SIGKILL);
  lock.unlock();
  supervisor_.join();
}

void ChildServer::check() {
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

std::optional<std::string> ChildServer::line_after(std::string_view start) {
  const std::scoped_lock lock(mutex_);
  for (const std::string& line : lines_) {
    if (line.starts_with(start)) return line.substr(start.size());
  }
  return std::nullopt;
}

std::string ChildServer::last_words() {
  constexpr std::string_view own_prefix = "forsmith: ";
  const std::scoped_lock lock(mutex_);
  if (options_.explain) return options_.explain(lines_);
  if (lines_.empty()) return "it gave no reason";
  return printable(lines_.back().substr(lines_.back().starts_with(own_prefix) ? own_prefix.size() : 0), 600);
}

void ChildServer::supervise() {
  constexpr int most_crashes = 3;
  try {
    for (int restarts = 0, crashes = 0;; ++restarts) {
      const int signal = run_once();
      if (stopping_.stop_requested()) return;
      // A server that someone ended is always restarted. One that keeps crashing is given up.
      const bool crashed = signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS || signal == SIGILL;
      if (crashed && ++crashes == most_crashes) {
        throw EnvironmentError(
            fmt::format("{} keeps crashing with signal {}: {}", options_.name, signal, last_words()));
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(std::min(10 * restarts, 200)));
    }
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failure_ = std::current_exception();
  }
}

int ChildServer::run_once() {
  constexpr std::size_t kept_lines = 16;
  constexpr int bad_input = 2;
  ChildOptions launch{.command = options_.command(),
                      .environment = options_.environment,
                      .errors = ChildOptions::Errors::with_output,
                      .inherited = options_.inherited,
                      .stop = stopping_.get_token()};
  // A server that bound its threads would bind them to the same first processors as this process does.
  launch.environment.emplace_back("OMP_PROC_BIND=false");
  std::optional<ChildProcess> child;
  try {
    child.emplace(launch);
  } catch (const CannotStart& error) {
    throw EnvironmentError(
        fmt::format("cannot start {}: is '{}' installed? ({})", options_.name, launch.command.front(), error.what()));
  }
  const auto publish = [this](ChildProcess* running) {
    const std::scoped_lock lock(mutex_);
    child_ = running;
  };
  const auto withdraw = [&](ChildProcess* /*ended*/) { publish(nullptr); };
  const std::unique_ptr<ChildProcess, decltype(withdraw)> published(&*child, withdraw);
  publish(&*child);

  while (std::optional<std::string> line = child->read_line(ChildProcess::no_deadline)) {
    const std::scoped_lock lock(mutex_);
    if (!trimmed(*line).empty()) lines_.push_back(std::move(*line));
    if (lines_.size() > kept_lines) lines_.pop_front();
  }
  const ChildResult result = child->finish(ChildProcess::no_deadline);
  if (result.signal != 0 || result.exit_code == 0) return result.signal;
  if (result.exit_code == bad_input) throw InputError(last_words());
  throw EnvironmentError(fmt::format("{} stopped: {}", options_.name, last_words()));
}

}  // namespace forsmith
