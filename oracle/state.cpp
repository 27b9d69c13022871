#include "oracle/state.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"
#include "support/file_lock.hpp"
#include "support/stored_json.hpp"

namespace forsmith::oracle {
namespace {

constexpr unsigned state_format = 1;

}  // namespace

Bytes campaign_key(const Scheme& scheme, ByteView campaign_seed) {
  const Bytes seed = RowHash(shake256()).digest({as_bytes("forsmith oracle key"), campaign_seed}, scheme.sizes().seed);
  return scheme.generate(seed).secret_key;
}

State::State(const Scheme& scheme, const StateOptions& options) : scheme_(&scheme) {
  if (options.hedged && !scheme.can_hedge()) {
    throw InputError(fmt::format("{} is deterministic, so its oracle cannot be hedged", scheme.name()));
  }
  if (options.secret_key) take_key(*options.secret_key);
  if (options.folder) {
    open_folder(*options.folder, options);
    return;
  }
  if (!signer_) take_key(scheme.generate_random().secret_key);
  ledger_ = std::make_unique<Ledger>(LedgerRules{options.budget, options.hedged});
}

void State::take_key(ByteView secret_key) {
  signer_ = scheme_->signer(secret_key);
  public_key_ = signer_->public_key();
}

void State::open_folder(const std::filesystem::path& folder, StateOptions options) {
  make_folder(folder);
  lock_ = lock_file(folder / "lock", std::chrono::seconds(2));
  if (!lock_) throw InputError(fmt::format("another oracle is using '{}'", folder.string()));

  const std::filesystem::path settings = folder / "oracle.json";
  const std::filesystem::path ledger = folder / "ledger";
  Json stored;
  if (std::filesystem::exists(settings)) {
    stored = read_stored_json(settings, state_format, {"scheme", "secret_key", "budget"});
    if (stored.at("scheme").get<std::string>() != scheme_->name()) {
      throw InputError(fmt::format("'{}' holds the state of {}, not of {}", folder.string(),
                                   stored.at("scheme").get<std::string>(), scheme_->name()));
    }
    Bytes stored_key = from_hex(stored.at("secret_key").get<std::string>());
    if (options.secret_key.value_or(stored_key) != stored_key) {
      throw InputError(fmt::format("'{}' holds the state of another key than the one given", folder.string()));
    }
    options.secret_key = std::move(stored_key);
    if (!options.budget && !stored.at("budget").is_null()) options.budget = stored.at("budget").get<std::uint64_t>();
  } else if (!std::filesystem::exists(ledger)) {
    // First, so that a key without a ledger can only mean that the ledger was lost.
    Ledger::create(ledger);
  }
  if (!options.secret_key) options.secret_key = scheme_->generate_random().secret_key;
  if (!signer_) take_key(*options.secret_key);
  ledger_ = std::make_unique<Ledger>(LedgerRules{options.budget, options.hedged}, ledger);

  const Json current = {{"format", state_format},
                        {"scheme", scheme_->name()},
                        {"secret_key", to_hex(*options.secret_key)},
                        {"budget", options.budget ? Json(*options.budget) : Json()}};
  if (current != stored) write_stored_json(settings, current, Access::owner_only);
}

}  // namespace forsmith::oracle
