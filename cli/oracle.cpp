#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "analysis/margin.hpp"
#include "cli/frame/command.hpp"
#include "cli/frame/device_option.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/signer_options.hpp"
#include "cli/frame/usage_options.hpp"
#include "oracle/library_scheme.hpp"
#include "oracle/protocol.hpp"
#include "oracle/server.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "schemes/planted/planted.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {
namespace {

class OracleCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", spec_, "NAME[:key=value,...]").required();
    options.add("--secret-key FILE", key_file_, "The key to sign with (default: the one in --state, or a new one)")
        .excludes("--signer-command");
    options.add("--seed HEX", seed_, from_hex, "Make the key from this seed, as keygen does")
        .excludes("--secret-key")
        .excludes("--signer-command");
    options.add("--campaign-seed HEX", campaign_seed_, from_hex, "Make the key that forge --seed HEX attacks")
        .excludes("--secret-key")
        .excludes("--seed")
        .excludes("--signer-command");
    options.add("--listen HOST:PORT", endpoint_, oracle::parse_endpoint,
                "Port 0 picks a free one (default: 127.0.0.1:7379)");
    options.add("--address-file FILE", address_file_, "Write HOST:PORT here once the oracle listens");
    options.add("--state DIR", state_.folder, "Keep the key, the budget and the ledger here, across restarts");
    options.add("--budget N", state_.budget, parse_count, "Answer at most this many queries");
    options.add("--require BITS", state_.required_bits, parse_bits, "Take the largest budget that keeps this many bits")
        .excludes("--budget");
    options.flag("--hedged", state_.hedged, "Mix fresh randomness into every signature");
    device_.declare(options);
    signer_.declare(options);
    options.add("--flaw NAME", flaw_, parse_flaw, "Plant this flaw in our own signer")
        .suggests(flaw_names())
        .excludes("--signer")
        .excludes("--signer-command")
        .excludes("--require");
  }

  Exit run(const Invocation& invocation) override {
    std::unique_ptr<Scheme> scheme = make_scheme(spec_, invocation.backend);
    const std::string password = oracle::environment_value(oracle::password_variable);
    oracle::require_password_off_loopback(endpoint_, password);
    if (signer_.public_key) state_.public_key = read_key(*scheme, KeyKind::public_key, *signer_.public_key);
    scheme = with_signer(std::move(scheme));
    if (key_file_) state_.secret_key = read_key(*scheme, KeyKind::secret_key, *key_file_);
    if (seed_) state_.secret_key = scheme->generate(*seed_).secret_key;
    if (campaign_seed_) state_.secret_key = oracle::campaign_key(*scheme, *campaign_seed_);

    state_.engine = device_.open();
    oracle::Listener listener(endpoint_);
    const oracle::State state(*scheme, state_);
    oracle::Server server(state, std::move(listener), password);
    announce_terms(state);
    const std::string address = server.endpoint().text();
    if (address_file_) write_text_file(*address_file_, address + '\n');
    invocation.print({{"listening", address}, {"scheme", scheme->name()}, {"public_key", to_hex(state.public_key())}},
                     fmt::format("listening on {}\n", address));
    server.run();
    return Exit::yes;
  }

 private:
  /// Sets up whichever signer the options name. One that does not repeat its signatures makes the oracle hedged.
  std::unique_ptr<Scheme> with_signer(std::unique_ptr<Scheme> scheme) {
    if (signer_.library) {
      signer_.guard_library();
      scheme = oracle::load_library_scheme(std::move(scheme), *signer_.library, signer_.symbol_prefix);
      state_.hedged = state_.hedged || scheme->can_hedge();
    } else if (signer_.command) {
      const auto [signer, habits] =
          oracle::open_command_signer(*scheme, {*signer_.command, signer_.timeout_seconds}, *state_.public_key);
      state_.signer = signer;
      state_.hedged = state_.hedged || habits.hedges;
      if (habits.internal)
        print_note("the signer uses FIPS 205's internal interface, so it is given 00 00 before each message");
    } else if (flaw_) {
      scheme = plant_flaw(std::move(scheme), *flaw_);
      state_.flaw = flaw_->name();
      state_.hedged = state_.hedged || !flaw_->repeats();
    }
    return scheme;
  }

  /// Says what is in force but was not asked for, and what is looser than before.
  void announce_terms(const oracle::State& state) const {
    const oracle::SigningTerms& terms = state.terms();
    if (terms.budget && !state_.folder) {
      print_warning("without --state, a restart forgets how much of the budget is spent");
    }
    if (terms.required_bits && terms.budget && terms.budget != state_.budget) {
      print_note(fmt::format(
          fmt::runtime(state_.required_bits ? "{} bits allow a budget of {} signatures"
                                            : "the state requires {} bits, and its budget is {} signatures"),
          *terms.required_bits, *terms.budget));
    }
    if (terms.required_bits) {
      const Margin margin(state.scheme(), terms.hedged);
      for (const std::string& caveat : margin.analysis().caveats) print_warning(caveat);
    }
    if (!state.earlier_terms()) return;
    const oracle::SigningTerms& earlier = *state.earlier_terms();
    if (state.was_migrated()) {
      print_note(fmt::format("the state is now of format 2, and is recorded as {}",
                             terms.hedged ? "hedged" : "deterministic"));
    }
    if (terms.hedged && !state_.hedged) print_note("the state is that of a hedged oracle, so it stays hedged");
    if (earlier.required_bits && terms.required_bits < earlier.required_bits) {
      print_warning(fmt::format("the stored requirement is lowered from {} to {} bits", *earlier.required_bits,
                                *terms.required_bits));
    }
    if (earlier.budget && terms.budget.value_or(UINT64_MAX) > *earlier.budget) {
      print_warning(fmt::format("the stored budget is raised from {} to {}", *earlier.budget,
                                terms.budget ? std::to_string(*terms.budget) : "no limit"));
    }
  }

  std::string spec_;
  std::optional<std::filesystem::path> key_file_;
  std::optional<Bytes> seed_;
  std::optional<Bytes> campaign_seed_;
  oracle::Endpoint endpoint_{"127.0.0.1", 7379};
  std::optional<std::filesystem::path> address_file_;
  oracle::StateOptions state_;
  DeviceOption device_;
  SignerOptions signer_;
  std::optional<Flaw> flaw_;
};

const Registration<OracleCommand> oracle_command({
    .name = "oracle",
    .summary = "Serve signatures over the Redis protocol, and judge forgeries",
    .example = "timeout 1 forsmith oracle slh-dsa-shake-128f:h=12,d=3 --listen 127.0.0.1:0 --state oracle || true",
});

}  // namespace
}  // namespace forsmith::cli
