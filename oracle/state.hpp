#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>

#include "oracle/ledger.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::oracle {

struct StateOptions {
  /// By default the key in `folder`, or a new one.
  std::optional<Bytes> secret_key{};
  /// By default the budget in `folder`, or none.
  std::optional<std::uint64_t> budget{};
  bool hedged = false;
  /// Without one, nothing outlives the process.
  std::optional<std::filesystem::path> folder{};
};

/// The secret key that a campaign with this seed, of any length, attacks.
[[nodiscard]] Bytes campaign_key(const Scheme& scheme, ByteView campaign_seed);

/// An oracle's key and ledger. It holds their folder against other oracles, and must not outlive the scheme.
class State {
 public:
  State(const Scheme& scheme, const StateOptions& options);

  [[nodiscard]] const Scheme& scheme() const { return *scheme_; }
  [[nodiscard]] const Signer& signer() const { return *signer_; }
  [[nodiscard]] const Bytes& public_key() const { return public_key_; }
  [[nodiscard]] Ledger& ledger() const { return *ledger_; }
  [[nodiscard]] bool hedged() const { return ledger_->rules().count_repeats; }

 private:
  void take_key(ByteView secret_key);
  void open_folder(const std::filesystem::path& folder, StateOptions options);

  const Scheme* scheme_;
  FileDescriptor lock_;
  std::unique_ptr<Signer> signer_;
  Bytes public_key_;
  std::unique_ptr<Ledger> ledger_;
};

}  // namespace forsmith::oracle
