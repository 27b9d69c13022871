#include "tests/support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <system_error>
#include <thread>

#include "support/files.hpp"

namespace forsmith::testing {
namespace {

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1, nullptr);
  std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& settings) {
  std::vector<std::string> environment = settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view inherited = *entry;
    const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
    if (std::ranges::none_of(settings, [name](const std::string& setting) { return setting.starts_with(name); })) {
      environment.emplace_back(inherited);
    }
  }
  return environment;
}

std::optional<std::string> line_with(const std::string& output, std::string_view text) {
  const std::size_t found = output.find(text);
  const std::size_t end = output.find('\n', found);
  if (end == std::string::npos) return std::nullopt;
  const std::size_t start = output.rfind('\n', found) + 1;
  return output.substr(start, end - start);
}

}  // namespace

bool eventually(const std::function<bool()>& condition, std::chrono::seconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  for (std::chrono::microseconds pause{500}; !condition(); pause = std::min(pause * 5 / 4, decltype(pause){20'000})) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = (std::filesystem::temp_directory_path() / "forsmith-XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) throw_file_error("create the folder", pattern);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::write(std::string_view name, std::string_view content) const {
  // Not durably, which would slow every test.
  std::string path = *this / name;
  const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644));
  if (!file) throw_file_error("write", path);
  write_all(file, as_bytes(content), path);
  return path;
}

std::string TemporaryFolder::read(std::string_view name) const {
  const Bytes content = read_file(path_ / name, std::numeric_limits<std::size_t>::max());
  return {content.begin(), content.end()};
}

Process::Process(const std::vector<std::string>& command, const ProcessOptions& options) : timeout_(options.timeout) {
  // Files, unlike pipes, never fill up and block the program.
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, files_.write("in", options.input).c_str(), O_RDONLY, 0);
  ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, files_.write("out", "").c_str(), O_WRONLY | O_APPEND, 0);
  ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, files_.write("err", "").c_str(), O_WRONLY | O_APPEND, 0);
  if (!options.folder.empty()) ::posix_spawn_file_actions_addchdir_np(&actions, options.folder.c_str());

  posix_spawnattr_t attributes;
  sigset_t every_signal;
  ::sigfillset(&every_signal);
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setsigdefault(&attributes, &every_signal);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<std::string> arguments = command;
  std::vector<std::string> environment = environment_with(options.environment);
  const int error = ::posix_spawnp(&id_, arguments.at(0).c_str(), &actions, &attributes, c_strings(arguments).data(),
                                   c_strings(environment).data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + command[0]);
}

Process::~Process() {
  signal_group(SIGKILL);
  ::waitpid(id_, nullptr, 0);
}

bool Process::is_running() {
  if (outcome_) return false;
  // The ended process is left unreaped, so that its id cannot pass to a stranger before the destructor signals it.
  siginfo_t ending{};
  rusage usage{};
  ::syscall(SYS_waitid, P_PID, id_, &ending, WEXITED | WNOHANG | WNOWAIT, &usage);
  if (ending.si_pid == 0) return true;
  outcome_ = Outcome{.exit_code = ending.si_status + (ending.si_code == CLD_EXITED ? 0 : 128),
                     .out = out(),
                     .err = err(),
                     .peak_memory = static_cast<std::size_t>(usage.ru_maxrss) * 1024};
  return false;
}

void Process::signal(int number) const { ::kill(id_, number); }

void Process::signal_group(int number) const { ::killpg(id_, number); }

std::string Process::wait_for_line(std::string_view text) {
  std::optional<std::string> line;
  eventually(
      [&] {
        const bool ended = !is_running();
        line = line_with(out(), text);
        if (!line) line = line_with(err(), text);
        return line || ended;
      },
      timeout_);
  if (!line) throw std::runtime_error("no line with '" + std::string(text) + "' in:\n" + out() + err());
  return *line;
}

Outcome Process::wait() {
  eventually([this] { return !is_running(); }, timeout_);
  if (!outcome_) throw std::runtime_error("the program is still running; so far it wrote:\n" + out() + err());
  return *outcome_;
}

std::vector<pid_t> Process::children() const {
  std::vector<pid_t> found;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/" + std::to_string(id_) + "/task")) {
    std::ifstream listed(thread.path() / "children");
    for (pid_t child = 0; listed >> child;) found.push_back(child);
  }
  return found;
}

Outcome run_program(const std::vector<std::string>& command, const ProcessOptions& options) {
  return Process(command, options).wait();
}

std::vector<std::string> under_ulimit(const std::string& option, std::vector<std::string> command) {
  const std::string script = "ulimit " + option + "; exec \"$@\"";
  command.insert(command.begin(), {"bash", "-c", script, "bash"});
  return command;
}

std::vector<std::string> forsmith_command(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), FORSMITH_PROGRAM);
  return arguments;
}

Outcome run_forsmith(std::vector<std::string> arguments, const ProcessOptions& options) {
  return run_program(forsmith_command(std::move(arguments)), options);
}

}  // namespace forsmith::testing
