#include "attack/campaign/servers/private_redis.hpp"

#include <fmt/format.h>

#include "attack/campaign/store/connection.hpp"
#include "support/file_lock.hpp"

namespace forsmith {
namespace {

/// Two servers would share one folder without complaint, and ruin its log.
FileDescriptor lock_redis_folder(const std::filesystem::path& data) {
  make_folder(data);
  FileDescriptor lock = lock_file(data / "lock", std::chrono::seconds(10));
  if (!lock) throw EnvironmentError(fmt::format("another redis-server is using {}", quoted_path(data)));
  return lock;
}

std::vector<std::string> redis_command(const std::filesystem::path& data, PrivateRedis::Storage storage) {
  // The socket's path is relative, since it may have only 107 bytes. Records are never overwritten, so rewriting the
  // log would gain nothing.
  return {"redis-server",
          "--dir",
          data.string(),
          "--port",
          "0",
          "--unixsocket",
          "../redis.sock",
          "--unixsocketperm",
          "700",
          "--save",
          "",
          "--appendonly",
          storage == PrivateRedis::Storage::durable ? "yes" : "no",
          "--appendfsync",
          "always",
          "--auto-aof-rewrite-percentage",
          "0",
          "--loglevel",
          "warning"};
}

}  // namespace

PrivateRedis::PrivateRedis(const std::filesystem::path& folder, Storage storage, const std::stop_token& stop)
    : address_{.socket = std::filesystem::absolute(folder) / "redis.sock"},
      lock_(lock_redis_folder(folder / "redis")),
      server_({.name = "the private Redis",
               .command = [data = std::filesystem::absolute(folder) / "redis",
                           storage] { return redis_command(data, storage); },
               .inherited = lock_.get()}) {
  for (auto pause = std::chrono::milliseconds(1);;
       pause = std::min(pause + pause / 4 + std::chrono::milliseconds(1), std::chrono::milliseconds(100))) {
    try {
      RedisConnection(address_).run({"PING"});
      return;
    } catch (const TransientError&) {
      server_.check();
      if (stop.stop_requested()) throw Interrupted();
      std::this_thread::sleep_for(pause);
    }
  }
}

PrivateRedis::~PrivateRedis() {
  std::error_code ignored;
  std::filesystem::remove(address_.socket, ignored);
}

}  // namespace forsmith
