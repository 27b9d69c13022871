#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "attack/core/query_messages.hpp"
#include "attack/core/record.hpp"
#include "oracle/socket.hpp"
#include "oracle/source.hpp"
#include "schemes/scheme.hpp"
#include "support/errors.hpp"

namespace forsmith {

/// What a campaign knows of a capture: signatures that were already issued, which take the place of an oracle.
struct CaptureTerms {
  /// Valid or not. Query i reads signature i.
  std::uint64_t signatures = 0;
  /// A hash of them all, in order.
  Bytes fingerprint{};
  /// log2 of the tries that the audit of the capture gives the campaign's attack, if it prices it.
  std::optional<double> bits{};
};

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
  /// Given if the source is a capture.
  std::optional<CaptureTerms> capture{};

  /// Whether a query can be made again, to the same effect and at no cost to the budget. Otherwise records must hold
  /// the signatures, and a lost job cannot be repeated.
  [[nodiscard]] bool can_ask_again() const { return repeats && !hedged; }
  /// A prefix is of use only if the rest of its signature can be fetched later.
  [[nodiscard]] bool uses_prefixes() const { return can_ask_again() && !whole_signatures; }
  /// Opens every replica for the calling thread.
  [[nodiscard]] std::vector<std::unique_ptr<oracle::Source>> open(const std::stop_token& stop) const;
};

/// The answer to one query, which lasts only as long as the call that passes it.
struct Answer {
  std::uint64_t number = 0;
  Message message{};
  Framing framing{};
  /// The whole signature, or its start.
  ByteView signature{};
};

/// The forgeries need more signatures than may be asked for.
class TooManyFetches : public EnvironmentError {
 public:
  explicit TooManyFetches(bool by_budget)
      : EnvironmentError("the forgeries need too many signatures"), by_budget_(by_budget) {}

  /// True if the oracle's budget is too small, and false if the campaign's own limit is.
  [[nodiscard]] bool by_budget() const { return by_budget_; }

 private:
  bool by_budget_;
};

/// One thread's connections to the oracle. It verifies every whole signature that it is sent, unless told not to.
class OracleLink {
 public:
  /// `prefixes[i]` starts the signature on `messages[i]`, which is query number `first + i`.
  using Sink = std::function<void(std::uint64_t first, const NumberedMessages& messages, Rows prefixes)>;
  /// A query that landed on a wanted instance, with the start of its signature and the leaves that it opens.
  using HitSink =
      std::function<void(std::uint64_t number, ByteView prefix, std::uint64_t instance, const std::uint8_t* leaves)>;
  using AnswerSink = std::function<void(const Answer&)>;

  /// Throws EnvironmentError if a replica holds another key.
  OracleLink(const Scheme& scheme, OracleTerms terms, const std::stop_token& stop);

  /// Starts a job, whose counts go to `record` until the next begins. Jobs take turns among the replicas.
  void begin(Record& record);

  /// Makes these queries, for at least `bytes` of each signature. Stops early once every replica's budget is spent.
  void ask(Range numbers, std::size_t bytes, const Sink& sink);
  /// The same with whole signatures, where every query asks for the message of query 0.
  void ask_repeatedly(Range numbers, const Sink& sink);

  /// Has the oracle scan these queries from the first on, for as long as it can and that is the cheaper way. Returns
  /// the queries that are left, which the caller passes to `ask`.
  [[nodiscard]] Range scan(Range numbers, const FewTimeKey& key, const InstanceSet& wanted, const HitSink& sink);

  /// As `ask`, one answer at a time. This also reads a capture, whose invalid signatures it passes over.
  void ask_singly(Range numbers, std::size_t bytes, const AnswerSink& sink);
  /// Passes on whole signatures, whether or not they verify. This also reads a capture.
  void ask_unverified(Range numbers, const AnswerSink& sink);
  /// Has `stand_in` answer these queries in the oracle's place, with `bytes` of each signature.
  void ask_offline(Range numbers, std::size_t bytes, const Signer& stand_in, const Sink& sink);
  [[nodiscard]] bool reads_capture() const { return terms_.capture.has_value(); }

  /// After `ask_offline`, each fetch is a new query to the oracle. This sets how many `require_fetches` may grant.
  void limit_fetches(std::uint64_t count) { fetch_limit_ = count; }
  /// Reserves `count` fetches in advance, so that none is spent on forgeries that cannot be finished. Throws
  /// TooManyFetches if they exceed the limit or the oracle's budget. Does nothing if no limit was set.
  void require_fetches(std::uint64_t count);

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
  [[nodiscard]] IssuedSignature read_captured(std::uint64_t number);
  bool ask_whole(std::uint64_t number, std::uint64_t message_number, const Sink& sink);
  void ask_whole(Range numbers, const Sink& sink);
  void ask_prefixes(Range numbers, std::size_t bytes, const Sink& sink);
  /// Nothing if the request was refused, or if its reply is not to be trusted.
  [[nodiscard]] std::optional<Bytes> ask_scan(const oracle::ScanRequest& request, double share);
  /// Works out again where each hit lands, and passes it on. `first` is the query of the request's first message.
  void confirm_hits(const oracle::ScanRequest& request, std::uint64_t first, ByteView reply, const FewTimeKey& key,
                    const HitSink& sink) const;

  const Scheme* scheme_;
  OracleTerms terms_;
  QueryMessages messages_;
  std::stop_token stop_;
  std::vector<std::unique_ptr<oracle::Source>> replicas_;
  std::size_t current_ = 0;
  Record* record_ = nullptr;
  std::optional<std::uint64_t> fetch_limit_;
  bool can_scan_ = true;
  /// The hits that all scans so far have returned, and the number that an honest oracle would average.
  double hits_ = 0;
  double expected_hits_ = 0;
};

}  // namespace forsmith
