#pragma once

#include <stop_token>
#include <string>

#include "oracle/conversation.hpp"

namespace forsmith::oracle {

/// Throws InputError if anyone off this machine could sign without a password.
void require_password_off_loopback(const Endpoint& endpoint, const std::string& password);

/// The signing oracle. Each client has a thread of its own, so none can hold up another.
class Server {
 public:
  /// Listens at once. An empty password is none.
  Server(const State& state, const Endpoint& endpoint, std::string password = {});
  /// Takes over a listener. Binding it before the state is opened means that a busy port changes nothing on disk.
  Server(const State& state, Listener listener, std::string password);

  [[nodiscard]] Endpoint endpoint() const { return listener_.endpoint(); }
  void run(const std::stop_token& stop = {});

 private:
  Service service_;
  Listener listener_;
};

}  // namespace forsmith::oracle
