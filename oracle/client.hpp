#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string>

#include "oracle/ledger.hpp"
#include "oracle/protocol.hpp"
#include "oracle/resp.hpp"
#include "schemes/message.hpp"

namespace forsmith::oracle {

/// Talks to any server that speaks the protocol. A refusal for the budget is BudgetSpent, a lost connection is
/// Disconnected, and any other unexpected reply is an EnvironmentError.
class Client {
 public:
  using PrefixSink = std::function<void(const NumberedMessages& messages, Rows prefixes)>;

  /// Takes the password from the environment, and sends it only if the server asks.
  explicit Client(const Endpoint& endpoint, const std::stop_token& stop = {});

  /// "the oracle at HOST:PORT", for messages.
  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] Info info();
  [[nodiscard]] Bytes sign(ByteView message);
  /// Hands the reply over in pieces, as it arrives.
  void prefixes(const NumberedMessages& messages, std::size_t bytes, const PrefixSink& sink);
  [[nodiscard]] Verdict judge(ByteView message, ByteView signature);

 private:
  /// Sends a request, and returns the first line of the reply.
  std::string ask(std::initializer_list<ByteView> request, Clock::duration patience);
  [[nodiscard]] std::size_t bulk_size(const std::string& line, std::string_view request) const;
  [[noreturn]] void unexpected(const std::string& line, std::string_view request) const;
  template <class Talk>
  auto speaking(const Talk& talk);

  std::string name_;
  RespStream stream_;
};

}  // namespace forsmith::oracle
