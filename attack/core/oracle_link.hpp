#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "attack/core/query_messages.hpp"
#include "attack/core/record.hpp"
#include "oracle/socket.hpp"
#include "oracle/source.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

/// Which signer a campaign attacks, and how it asks.
struct OracleTerms {
  /// Servers that all hold the key. Each of these and of `sources` is a *replica* of the signer.
  std::vector<oracle::Endpoint> replicas{};
  Bytes public_key{};
  /// Each signature has fresh randomness in it.
  bool hedged = false;
  /// Never ask for prefixes, because the user says so or because a replica has none.
  bool whole_signatures = false;
  /// What every query's message starts with.
  Bytes label{};
  /// The caller's own replicas. They are not stored with the campaign.
  std::vector<oracle::OpenSource> sources{};
  /// False if a replica cannot give a signature again for free, even though it may be deterministic.
  bool repeats = true;

  /// Whether a query can be made again, to the same effect and at no cost to the budget. Otherwise records must hold
  /// the signatures, and a lost job cannot be repeated.
  [[nodiscard]] bool can_ask_again() const { return repeats && !hedged; }
  /// A prefix is of use only if the rest of its signature can be fetched later.
  [[nodiscard]] bool uses_prefixes() const { return can_ask_again() && !whole_signatures; }
  /// Opens every replica for the calling thread.
  [[nodiscard]] std::vector<std::unique_ptr<oracle::Source>> open(const std::stop_token& stop) const;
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

  /// At least `bytes` of the signature of an earlier query. The terms must allow asking again.
  [[nodiscard]] Bytes fetch(std::uint64_t number, std::size_t bytes);
  [[nodiscard]] Bytes message(std::uint64_t number) const { return messages_[number]; }

  /// `forged` only if every replica says so.
  [[nodiscard]] oracle::Verdict judge(ByteView message, ByteView signature);

  /// Throws an EnvironmentError that blames the oracle for what it sent.
  [[noreturn]] void blame(std::uint64_t number, std::string_view fault) const;

 private:
  /// Tries each replica until one has the budget. False if none has.
  bool with_budget(const std::function<void(oracle::Source&)>& request);
  [[nodiscard]] Bytes sign(oracle::Source& source, std::uint64_t number);
  bool ask_whole(std::uint64_t number, std::uint64_t message_number, const Sink& sink);
  void ask_prefixes(Range numbers, std::size_t bytes, const Sink& sink);

  const Scheme* scheme_;
  OracleTerms terms_;
  QueryMessages messages_;
  std::stop_token stop_;
  std::vector<std::unique_ptr<oracle::Source>> replicas_;
  std::size_t current_ = 0;
  Record* record_ = nullptr;
};

}  // namespace forsmith
