#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "oracle/ledger.hpp"
#include "oracle/protocol.hpp"
#include "oracle/scan.hpp"
#include "oracle/terms.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::oracle {

class StateFolder;

struct StateOptions {
  /// By default the key in `folder`, or a new one.
  std::optional<Bytes> secret_key{};
  /// By default the budget in `folder`, or none.
  std::optional<std::uint64_t> budget{};
  /// Signing a message again may give another signature, so every signature counts. A hedged `folder` stays hedged.
  bool hedged = false;
  /// Without one, nothing outlives the process.
  std::optional<std::filesystem::path> folder{};
  /// Caps the budget at the most signatures that leave this security. By default the requirement in `folder`.
  std::optional<double> required_bits{};
  /// A signer that holds its own secret key, such as a token. The state then has only the public key.
  std::shared_ptr<const Signer> signer{};
  /// If it is given, the state must have this key already or get it from the fields above; no new key is made.
  std::optional<Bytes> public_key{};
  /// The name of the flaw that is planted in the scheme's signer. A folder serves only the flaw that it began with.
  std::string flaw{};
  /// Runs the scans.
  Engine engine{};
};

/// The secret key that a campaign with this seed, of any length, attacks.
[[nodiscard]] Bytes campaign_key(const Scheme& scheme, ByteView campaign_seed);

/// An oracle's signer, terms and ledger. It locks their folder against other oracles, and must not outlive the scheme.
/// If the constructor refuses the options, the folder is unchanged. Safe from any thread.
class State {
 public:
  State(const Scheme& scheme, const StateOptions& options);

  [[nodiscard]] const Scheme& scheme() const { return *scheme_; }
  /// Enter a message in the ledger before this signs it, or use `sign`.
  [[nodiscard]] const Signer& signer() const { return *signer_; }
  [[nodiscard]] const Bytes& public_key() const { return terms_.public_key; }
  [[nodiscard]] Ledger& ledger() const { return *ledger_; }
  [[nodiscard]] bool hedged() const { return terms_.hedged; }

  [[nodiscard]] const SigningTerms& terms() const { return terms_; }
  /// The terms that the folder had before this start, if it had any.
  [[nodiscard]] const std::optional<SigningTerms>& earlier_terms() const { return earlier_terms_; }
  /// Whether this start converted the folder from format 1.
  [[nodiscard]] bool was_migrated() const { return was_migrated_; }

  [[nodiscard]] Info info() const;
  /// Enters the message in the ledger, and then signs it.
  [[nodiscard]] Bytes sign(ByteView message) const;
  /// Enters all the messages in the ledger, and then scans them as `scan_prefixes` does. Throws InputError, with
  /// nothing entered, for a request that it cannot serve.
  [[nodiscard]] Bytes scan(const ScanRequest& request, const std::function<void()>& check) const;
  [[nodiscard]] Verdict judge(ByteView message, ByteView signature) const;

 private:
  /// Sets the signer, and returns its secret key if that is ours to keep.
  std::optional<Bytes> choose_signer(const StateOptions& options);
  void require_same_signer(const SigningTerms& wanted, const std::filesystem::path& folder) const;

  const Scheme* scheme_;
  Engine engine_;
  std::shared_ptr<StateFolder> folder_;
  std::shared_ptr<const Signer> signer_;
  /// Null unless the oracle can scan.
  std::unique_ptr<const FewTimeKey> few_time_key_;
  SigningTerms terms_;
  std::optional<SigningTerms> earlier_terms_;
  bool was_migrated_ = false;
  std::unique_ptr<Ledger> ledger_;
};

}  // namespace forsmith::oracle
