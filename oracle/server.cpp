#include "oracle/server.hpp"

#include <fmt/format.h>

#include <list>
#include <thread>

#include "oracle/protocol.hpp"
#include "support/parallel.hpp"
#include "support/work_watch.hpp"

namespace forsmith::oracle {
namespace {

class ServedClient {
 public:
  ServedClient(Service& service, Socket socket)
      : stream_(std::move(socket)), thread_([this, &service](const std::stop_token& stop) { serve(service, stop); }) {}
  ServedClient(const ServedClient&) = delete;
  ServedClient(ServedClient&&) = delete;
  ServedClient& operator=(const ServedClient&) = delete;
  ServedClient& operator=(ServedClient&&) = delete;
  ~ServedClient() { stream_.socket().cut(); }

  [[nodiscard]] bool has_left() const { return left_; }

 private:
  void serve(Service& service, const std::stop_token& stop) {
    try {
      // A signature that takes minutes must not delay the server's end.
      const WorkWatch watch({.stop = stop});
      converse(service, stream_);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): however it ends, only this client is affected
    }
    stream_.socket().cut();
    left_ = true;
  }

  RespStream stream_;
  std::atomic<bool> left_ = false;
  std::jthread thread_;
};

Endpoint guarded(const Endpoint& endpoint, const std::string& password) {
  require_password_off_loopback(endpoint, password);
  return endpoint;
}

}  // namespace

void require_password_off_loopback(const Endpoint& endpoint, const std::string& password) {
  if (password.empty() && !is_loopback(endpoint)) {
    throw InputError(
        fmt::format("{} is not loopback, so the oracle needs a password in {}", endpoint.text(), password_variable));
  }
}

Server::Server(const State& state, const Endpoint& endpoint, std::string password)
    : service_{&state, std::move(password), thread_count()}, listener_(guarded(endpoint, service_.password)) {}

Server::Server(const State& state, Listener listener, std::string password)
    : service_{&state, std::move(password), thread_count()}, listener_(std::move(listener)) {
  require_password_off_loopback(listener_.endpoint(), service_.password);
}

void Server::run(const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [this] { listener_.cut(); });
  std::list<ServedClient> clients;
  while (!stop.stop_requested()) {
    try {
      std::optional<Socket> socket = listener_.accept();
      clients.remove_if([](const ServedClient& client) { return client.has_left(); });
      if (!socket) continue;
      if (clients.size() < most_connections) {
        clients.emplace_back(service_, std::move(*socket));
      } else {
        socket->write(as_bytes(fmt::format("-ERR the oracle takes at most {} connections\r\n", most_connections)), {});
      }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): no thread or memory to spare, or the client left
    }
  }
}

}  // namespace forsmith::oracle
