#include "oracle/state.hpp"

#include <fmt/format.h>

#include "oracle/ledger/temporary.hpp"
#include "oracle/state_folder.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"

namespace forsmith::oracle {
namespace {

Bytes hash_of_secret_key(const std::optional<Bytes>& secret_key) {
  return secret_key ? RowHash(shake256()).digest({as_bytes("forsmith secret key"), *secret_key}, 32) : Bytes();
}

}  // namespace

Bytes campaign_key(const Scheme& scheme, ByteView campaign_seed) {
  const Bytes seed = RowHash(shake256()).digest({as_bytes("forsmith oracle key"), campaign_seed}, scheme.sizes().seed);
  return scheme.generate(seed).secret_key;
}

State::State(const Scheme& scheme, const StateOptions& options) : scheme_(&scheme), engine_(options.engine) {
  if (options.hedged && !options.signer && options.flaw.empty() && !scheme.can_hedge()) {
    throw InputError(fmt::format("{} is deterministic, so its oracle cannot be hedged", scheme.name()));
  }
  if (options.folder) {
    folder_ = std::make_shared<StateFolder>(*options.folder, scheme.name());
    earlier_terms_ = folder_->terms();
    was_migrated_ = folder_->is_format_one();
  }
  const std::optional<Bytes> secret_key = choose_signer(options);
  const Bytes key = signer_->public_key();
  if (options.public_key.value_or(key) != key) throw InputError("the oracle's key is not the one in `public_key`");

  const SigningTerms wanted{
      key, options.hedged, options.budget, options.required_bits, options.flaw, hash_of_secret_key(secret_key)};
  if (earlier_terms_) require_same_signer(wanted, *options.folder);
  terms_ = settle_terms(scheme, earlier_terms_.value_or(SigningTerms()), wanted);
  if (!hedged() && has_few_time_keys(scheme)) few_time_key_ = make_few_time_key(scheme, key);
  ledger_ =
      std::make_unique<Ledger>(LedgerRules{terms_.budget, terms_.hedged},
                               folder_ ? folder_->commit(terms_, secret_key) : std::make_unique<TemporaryStore>());
}

std::optional<Bytes> State::choose_signer(const StateOptions& options) {
  if (options.signer) {
    signer_ = options.signer;
    return std::nullopt;
  }
  std::optional<Bytes> secret_key = options.secret_key;
  if (!secret_key && folder_) secret_key = folder_->secret_key();
  if (!secret_key && earlier_terms_) {
    throw InputError(
        fmt::format("'{}' holds the state of an outside signer; give `signer_command`", options.folder->string()));
  }
  if (!secret_key && options.public_key) throw InputError("the oracle has no secret key for `public_key`");
  if (!secret_key) secret_key = scheme_->generate_random().secret_key;
  signer_ = scheme_->signer(*secret_key);
  return secret_key;
}

void State::require_same_signer(const SigningTerms& wanted, const std::filesystem::path& folder) const {
  const auto refuse = [&](const std::string& signer) {
    throw InputError(fmt::format("'{}' holds the state of {}", folder.string(), signer));
  };
  // Format 1 has the secret key, but neither its hash nor the public key.
  const bool has_hash = !earlier_terms_->public_key.empty();
  const Bytes earlier_hash = has_hash ? earlier_terms_->secret_key_hash : hash_of_secret_key(folder_->secret_key());
  if (earlier_hash.empty() != wanted.secret_key_hash.empty()) {
    refuse(earlier_hash.empty() ? "an outside signer" : "a key of its own, not of an outside signer");
  }
  if (earlier_hash != wanted.secret_key_hash || (has_hash && earlier_terms_->public_key != wanted.public_key)) {
    refuse("another key than the one given");
  }
  if (earlier_terms_->flaw != wanted.flaw) {
    refuse(earlier_terms_->flaw.empty() ? "a signer with no planted flaw"
                                        : "a signer with the flaw " + earlier_terms_->flaw);
  }
}

Info State::info() const {
  return {.scheme = scheme_->name(),
          .public_key = public_key(),
          .hedged = hedged(),
          .queries = ledger_->queries(),
          .budget = terms_.budget,
          .scan = few_time_key_ != nullptr,
          .device = engine_.name(),
          .device_failure = engine_.failure()};
}

Bytes State::scan(const ScanRequest& request, const std::function<void()>& check) const {
  if (!few_time_key_) throw InputError("only a deterministic signer with few-time keys can be scanned");
  const FewTimeShape& shape = few_time_key_->shape();
  if (request.bytes < shape.prefix_bytes) {
    throw InputError(
        fmt::format("bytes is {}, but it takes {} to fix the instance", request.bytes, shape.prefix_bytes));
  }
  if (const std::uint64_t most = request.most_messages(shape); request.messages.count > most) {
    throw InputError(fmt::format("count is {}, but at most {} fit in one scan", request.messages.count, most));
  }
  ledger_->enter(request.messages);
  return scan_prefixes(*signer_, *few_time_key_, request, check, engine_);
}

Bytes State::sign(ByteView message) const {
  ledger_->enter(message);
  return signer_->sign(message, {.hedged = hedged()});
}

Verdict State::judge(ByteView message, ByteView signature) const {
  if (!scheme_->verify(public_key(), message, signature)) return Verdict::invalid;
  return ledger_->contains(message) ? Verdict::queried : Verdict::forged;
}

}  // namespace forsmith::oracle
