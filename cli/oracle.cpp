#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/frame/command.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/usage_options.hpp"
#include "oracle/library_scheme.hpp"
#include "oracle/protocol.hpp"
#include "oracle/server.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/files/key_file.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {
namespace {

class OracleCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", spec_, "NAME[:key=value,...]").required();
    options.add("--secret-key FILE", key_file_, "The key to sign with (default: the one in --state, or a new one)");
    options.add("--seed HEX", seed_, from_hex, "Make the key from this seed, as keygen does").excludes("--secret-key");
    options.add("--campaign-seed HEX", campaign_seed_, from_hex, "Make the key that forge --seed HEX attacks")
        .excludes("--secret-key")
        .excludes("--seed");
    options.add("--listen HOST:PORT", endpoint_, oracle::parse_endpoint,
                "Port 0 picks a free one (default: 127.0.0.1:7379)");
    options.add("--state DIR", state_.folder, "Keep the key, the budget and the ledger here, across restarts");
    options.add("--budget N", state_.budget, parse_count, "Answer at most this many queries");
    options.add("--require BITS", required_, parse_bits, "Take the largest budget that keeps this many bits")
        .excludes("--budget");
    options.flag("--hedged", state_.hedged, "Mix fresh randomness into every signature");
    options.add("--signer LIBRARY", library_,
                "Sign and judge with this shared library, which has the NIST signature API");
    options.add("--symbol-prefix TEXT", symbol_prefix_, "What the names of its functions start with").needs("--signer");
  }

  Exit run(const Invocation& invocation) override {
    std::unique_ptr<Scheme> scheme = make_scheme(spec_, invocation.backend);
    const std::string password = oracle::environment_value(oracle::password_variable);
    oracle::require_password_off_loopback(endpoint_, password);
    if (library_) {
      scheme = oracle::load_library_scheme(std::move(scheme), *library_, symbol_prefix_);
      state_.hedged = state_.hedged || scheme->can_hedge();
    }
    if (required_) state_.budget = Margin(*make_scheme(spec_), state_.hedged).budget(*required_);
    if (key_file_) state_.secret_key = read_key(*scheme, KeyKind::secret_key, *key_file_);
    if (seed_) state_.secret_key = scheme->generate(*seed_).secret_key;
    if (campaign_seed_) state_.secret_key = oracle::campaign_key(*scheme, *campaign_seed_);

    const oracle::State state(*scheme, state_);
    oracle::Server server(state, endpoint_, password);
    if (state.ledger().rules().budget && !state_.folder) {
      print_warning("without --state, a restart forgets how much of the budget is spent");
    }
    if (required_ && state_.budget)
      print_note(fmt::format("{} bits allow a budget of {} signatures", *required_, *state_.budget));
    const std::string address = server.endpoint().text();
    invocation.print({{"listening", address}, {"scheme", scheme->name()}, {"public_key", to_hex(state.public_key())}},
                     fmt::format("listening on {}\n", address));
    server.run();
    return Exit::yes;
  }

 private:
  std::string spec_;
  std::optional<std::filesystem::path> key_file_;
  std::optional<Bytes> seed_;
  std::optional<Bytes> campaign_seed_;
  oracle::Endpoint endpoint_{"127.0.0.1", 7379};
  oracle::StateOptions state_;
  std::optional<double> required_;
  std::optional<std::filesystem::path> library_;
  std::string symbol_prefix_;
};

const Registration<OracleCommand> oracle_command({
    .name = "oracle",
    .summary = "Serve signatures over the Redis protocol, and judge forgeries",
    .example = "timeout 1 forsmith oracle slh-dsa-shake-128f:h=12,d=3 --listen 127.0.0.1:0 --state oracle || true",
});

}  // namespace
}  // namespace forsmith::cli
