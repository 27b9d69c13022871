#pragma once

#include <atomic>
#include <span>
#include <string>

#include "oracle/resp.hpp"
#include "oracle/state.hpp"

namespace forsmith::oracle {

/// What all of a server's conversations share.
struct Service {
  const State* state = nullptr;
  /// If it is empty, clients need no password.
  std::string password;
  unsigned threads = 1;
  /// Requests that are being signed now, which divide the threads among them.
  std::atomic<unsigned> signing = 0;
  /// What the requests of all clients hold now, of `largest_requests_together`.
  std::atomic<std::size_t> request_bytes = 0;
};

/// Answers one client's requests in order, until it leaves or breaks the protocol.
void converse(Service& service, RespStream& stream);

}  // namespace forsmith::oracle
