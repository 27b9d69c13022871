#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "oracle/ledger.hpp"
#include "oracle/protocol.hpp"
#include "oracle/resp.hpp"
#include "oracle/scan.hpp"
#include "schemes/message.hpp"

namespace forsmith::oracle {

/// Talks to any server that speaks the protocol. A refusal for the budget is BudgetSpent, a lost connection is
/// Disconnected, a request that the server lacks is UnknownRequest, and any other unexpected reply is an
/// EnvironmentError.
///
/// While a reply is overdue, the client sends PING on a second connection, to tell a slow signer from a frozen server.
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
  [[nodiscard]] Bytes scan(const ScanRequest& request);
  [[nodiscard]] Verdict judge(ByteView message, ByteView signature);

 private:
  /// Sends a request, and returns the first line of the reply.
  std::string ask(std::initializer_list<ByteView> request, Clock::duration patience);
  /// The same, for a request that makes the server sign.
  std::string ask_signer(std::initializer_list<ByteView> request);
  /// The size that `line`, the first line of a reply, declares. `request` names the command in errors.
  [[nodiscard]] std::size_t bulk_size(const std::string& line, std::string_view request) const;
  /// Reads the bulk string that `line` announces.
  [[nodiscard]] Bytes read_bulk_reply(const std::string& line, std::string_view request);
  [[noreturn]] void unexpected(const std::string& line, std::string_view request) const;
  /// Runs `talk`, and turns a ProtocolError into an EnvironmentError that names the server.
  template <class Talk>
  auto speaking(const Talk& talk);

  /// Has the stream give up on a frozen server during the next wait for a signature.
  void watch_server();

  std::string name_;
  RespStream stream_;
  Endpoint endpoint_;
  std::stop_token stop_;
  bool is_concurrent_ = false;
  /// The longest wait for a signature so far.
  std::optional<Clock::duration> slowest_;
};

}  // namespace forsmith::oracle
