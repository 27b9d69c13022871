#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <vector>

#include "attack/core/query_messages.hpp"
#include "attack/core/record.hpp"
#include "oracle/client.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

/// Which signer a campaign attacks, and how it asks.
struct OracleTerms {
  /// Replicas of one key.
  std::vector<oracle::Endpoint> replicas{};
  Bytes public_key{};
  bool hedged = false;
  /// Use SIGN alone.
  bool whole_signatures = false;
  Bytes label{};
};

/// One thread's connections to the oracle. It verifies every whole signature that it is sent.
class OracleLink {
 public:
  /// `prefixes[i]` starts the signature on `messages[i]`, which is query number `first + i`.
  using Sink = std::function<void(std::uint64_t first, const NumberedMessages& messages, Rows prefixes)>;

  /// Throws EnvironmentError if a replica holds another key.
  OracleLink(const Scheme& scheme, OracleTerms terms, const std::stop_token& stop);

  /// Starts a job, whose counts go to `record` until the next begins. Jobs take turns among the replicas.
  void begin(Record& record);

  /// Makes these queries, for at least `bytes` of each signature. Stops early once every replica's budget is spent.
  void ask(Range numbers, std::size_t bytes, const Sink& sink);
  /// The same with whole signatures, where every query asks for the message of query 0.
  void ask_repeatedly(Range numbers, const Sink& sink);

  /// At least `bytes` of the signature of an earlier query. A hedged oracle cannot give that.
  [[nodiscard]] Bytes fetch(std::uint64_t number, std::size_t bytes);
  [[nodiscard]] Bytes message(std::uint64_t number) const { return messages_[number]; }

  /// `forged` only if every replica says so.
  [[nodiscard]] oracle::Verdict judge(ByteView message, ByteView signature);

  /// Throws an EnvironmentError that blames the oracle for what it sent.
  [[noreturn]] void blame(std::uint64_t number, std::string_view fault) const;

 private:
  [[nodiscard]] bool signs_whole() const { return terms_.hedged || terms_.whole_signatures; }
  /// Tries each replica until one has the budget. False if none has.
  bool with_budget(const std::function<void(oracle::Client&)>& request);
  [[nodiscard]] Bytes sign(oracle::Client& client, std::uint64_t number);
  bool ask_whole(std::uint64_t number, std::uint64_t message_number, const Sink& sink);
  void ask_prefixes(Range numbers, std::size_t bytes, const Sink& sink);

  const Scheme* scheme_;
  OracleTerms terms_;
  QueryMessages messages_;
  std::vector<oracle::Client> replicas_;
  std::size_t current_ = 0;
  Record* record_ = nullptr;
};

}  // namespace forsmith
