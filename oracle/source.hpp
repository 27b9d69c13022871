#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "analysis/capture/issued.hpp"
#include "oracle/protocol.hpp"
#include "oracle/scan.hpp"
#include "schemes/message.hpp"
#include "support/interface.hpp"

namespace forsmith::oracle {

/// What a source of signatures can do besides signing.
struct Capabilities {
  /// It can give the start of many signatures for less than they cost in full.
  bool prefixes = false;
  /// Asking for a message again gives the same signature and costs no budget, so a forger need not store signatures.
  bool repeats = false;
  /// It can give the prefixes of only those signatures that land on certain instances.
  bool scan = false;
};

/// Where an attack gets its signatures. It never shows the secret key. One object serves one thread.
///
/// A request that would cross the signer's budget throws BudgetSpent, and a failure that may pass a TransientError.
class Source : public Interface {
 public:
  using PrefixSink = std::function<void(const NumberedMessages& messages, Rows prefixes)>;

  /// Such as "the oracle at HOST:PORT", for error messages.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Info info() = 0;
  [[nodiscard]] virtual Capabilities capabilities() = 0;

  [[nodiscard]] virtual Bytes sign(ByteView message) = 0;
  /// Hands the first `bytes` of each message's signature to `sink`, in order and in pieces. It is called only if the
  /// capabilities have `prefixes`.
  virtual void prefixes(const NumberedMessages& messages, std::size_t bytes, const PrefixSink& sink) = 0;
  /// The rows of the hits. It is called only if the capabilities have `scan`.
  [[nodiscard]] virtual Bytes scan(const ScanRequest& /*request*/) { throw UnknownRequest(name() + " cannot scan"); }
  /// Whether the signature is valid, and its message one that the signer never signed.
  [[nodiscard]] virtual Verdict judge(ByteView message, ByteView signature) = 0;
  /// A capture signs nothing, but holds signatures that are numbered from 0. Nothing past the last, or from a signer.
  [[nodiscard]] virtual std::optional<IssuedSignature> captured(std::uint64_t /*number*/) { return std::nullopt; }
};

/// Opens a source for the calling thread. Once a stop is requested, the source's waits throw Interrupted.
using OpenSource = std::function<std::unique_ptr<Source>(const std::stop_token& stop)>;

}  // namespace forsmith::oracle
