#include "attack/campaign/servers/private_redis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <string>
#include <thread>
#include <vector>

#include "attack/campaign/store/connection.hpp"
#include "support/file_lock.hpp"
#include "support/text.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

constexpr std::string_view redis_socket_name = "redis.sock";

/// Redis starts its first log with a snapshot of no keys unless told not to, and refuses a snapshot in another
/// version's format. An empty file says the same, and every version reads it.
void drop_empty_snapshot(const std::filesystem::path& data) {
  constexpr std::size_t largest_empty_snapshot = 256;
  constexpr std::size_t checksum_bytes = 8;
  // The last header field, its value, and the mark for the end of the file, with no key between them.
  constexpr std::string_view ending = "aof-base\xc0\x01\xff";
  const std::filesystem::path base = data / "appendonlydir/appendonly.aof.1.base.rdb";
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(base, missing);
  if (missing || size < checksum_bytes || size > largest_empty_snapshot) return;
  const Bytes snapshot = read_file(base, largest_empty_snapshot);
  if (as_text(snapshot).substr(0, size - checksum_bytes).ends_with(ending)) write_file(base, {});
}

/// Locks the folder, since two servers would share it without complaint and ruin its log, and makes it ready.
FileDescriptor claim_redis_folder(const std::filesystem::path& data, const std::stop_token& stop) {
  make_folder(data);
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(10);
  FileDescriptor lock;
  while (!lock) {
    if (Clock::now() > deadline) {
      throw EnvironmentError(fmt::format("another redis-server is using {}", quoted_path(data)));
    }
    if (stop.stop_requested()) throw Interrupted();
    lock = lock_file(data / "lock", std::chrono::milliseconds(100));
  }
  drop_empty_snapshot(data);

  // A socket's path may have only 107 bytes, so Redis binds a bare name in its own folder, and a link leads there.
  const std::filesystem::path link = data.parent_path() / redis_socket_name;
  std::error_code error;
  std::filesystem::remove(link, error);
  std::filesystem::create_symlink(data.filename() / redis_socket_name, link, error);
  if (error) throw EnvironmentError(fmt::format("cannot create {}: {}", quoted_path(link), error.message()));
  return lock;
}

std::vector<std::string> redis_command(const std::filesystem::path& data, PrivateRedis::Storage storage) {
  const std::vector<std::pair<std::string, std::string>> settings = {
      {"dir", data.string()},
      {"port", "0"},
      {"unixsocket", std::string(redis_socket_name)},
      {"unixsocketperm", "700"},
      {"save", ""},
      {"appendonly", storage == PrivateRedis::Storage::durable ? "yes" : "no"},
      {"appendfsync", "always"},
      // A log of plain commands can be read by other versions of Redis, and by Valkey.
      {"aof-use-rdb-preamble", "no"},
      // Records are never overwritten, so rewriting the log would gain nothing.
      {"auto-aof-rewrite-percentage", "0"},
      {"loglevel", "warning"}};
  std::vector<std::string> command = {"redis-server"};
  for (const auto& [name, value] : settings) command.insert(command.end(), {"--" + name, value});
  return command;
}

/// What Redis logged as it failed, without the greetings and tuning advice that it logs at every start.
std::string cause_in_redis_log(const std::deque<std::string>& lines) {
  constexpr std::size_t most_lines = 3;
  std::vector<std::string> causes;
  for (const std::string& line : lines) {
    // A line of the log is "PID:ROLE TIME # TEXT".
    const std::size_t mark = line.find(" # ");
    const std::string_view text = trimmed(std::string_view(line).substr(mark == std::string::npos ? 0 : mark + 3));
    const auto has = [text](std::string_view part) { return text.find(part) != std::string_view::npos; };
    if (text.starts_with("WARNING") || has("oO0Oo") || has("just started") || has("Configuration loaded") ||
        has("Server initialized")) {
      continue;
    }
    causes.push_back(printable(text, 200));
  }
  if (causes.empty()) return "it gave no reason";
  causes.erase(causes.begin(), causes.end() - static_cast<std::ptrdiff_t>(std::min(causes.size(), most_lines)));
  const std::string words = join(causes, "; ");
  const auto mentions = [&](std::string_view part) { return words.find(part) != std::string::npos; };
  const bool is_full =
      mentions("No space left") || mentions("quota exceeded") || mentions("File too large") || mentions("Short write");
  return is_full ? "the disk is full (" + words + ")" : words;
}

}  // namespace

RedisAddress PrivateRedis::address_in(const std::filesystem::path& folder) {
  return {.socket = std::filesystem::absolute(folder) / redis_socket_name};
}

PrivateRedis::PrivateRedis(const std::filesystem::path& folder, Storage storage, const std::stop_token& stop)
    : data_(data_in(std::filesystem::absolute(folder))),
      address_(address_in(folder)),
      lock_(claim_redis_folder(data_, stop)),
      server_({.name = "the private Redis",
               .command = [data = data_, storage] { return redis_command(data, storage); },
               // From 7.2 on, Redis exits if the locale is not installed.
               .environment = {"LC_ALL=C"},
               .inherited = lock_.get(),
               .explain = cause_in_redis_log}) {
  await_start(stop);
  if (storage == Storage::durable) refuse_unread_log();
}

void PrivateRedis::await_start(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  constexpr auto patience = 30s;
  const WorkWatch watch({.stop = stop});
  Clock::time_point last_heard = Clock::now();
  for (auto pause = 1ms;; pause = std::min(pause + pause / 4 + 1ms, 100ms)) {
    try {
      RedisConnection(address_).run({"PING"});
      return;
    } catch (const TransientError& error) {
      server_.check();
      WorkWatch::check();
      // There is no deadline while Redis says that it is loading its log, which may be long.
      if (std::string_view(error.what()).find("PING: LOADING") != std::string_view::npos) last_heard = Clock::now();
      if (Clock::now() - last_heard > patience) {
        throw EnvironmentError(
            fmt::format("the private Redis did not start in {} s: {}", patience.count(), error.what()));
      }
      std::this_thread::sleep_for(pause);
    }
  }
}

/// Redis 7 moved the log into a folder. Redis 6 overlooks that folder, and would start the campaign over.
void PrivateRedis::refuse_unread_log() const {
  std::error_code ignored;
  if (!std::filesystem::exists(data_ / "appendonlydir", ignored)) return;
  if (RedisConnection(address_).run({"CONFIG", "GET", "appenddirname"}).size() > 0) return;
  if (const auto new_log = data_ / "appendonly.aof"; std::filesystem::is_empty(new_log, ignored)) {
    std::filesystem::remove(new_log, ignored);
  }
  throw EnvironmentError(fmt::format(
      "{} was written by Redis 7 or later, which the redis-server on PATH is too old to read", quoted_path(data_)));
}

PrivateRedis::~PrivateRedis() {
  std::error_code ignored;
  std::filesystem::remove(address_.socket, ignored);
  std::filesystem::remove(data_ / redis_socket_name, ignored);
}

}  // namespace forsmith
