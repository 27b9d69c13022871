#include "attack/campaign/servers/private_oracle.hpp"

#include <fmt/format.h>
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

std::filesystem::path oracle_address_file(const PrivateOracleOptions& options) {
  return std::filesystem::absolute(options.state) / "address";
}

/// An earlier run's address may be another program's by now.
std::filesystem::path without_stale_address(const PrivateOracleOptions& options) {
  std::error_code ignored;
  std::filesystem::remove(oracle_address_file(options), ignored);
  return oracle_address_file(options);
}

std::vector<std::string> oracle_command(const PrivateOracleOptions& options, unsigned threads, std::uint16_t port) {
  std::vector<std::string> words = {options.program.string(),
                                    "oracle",
                                    options.scheme,
                                    "--listen",
                                    oracle::Endpoint{"127.0.0.1", port}.text(),
                                    "--state",
                                    std::filesystem::absolute(options.state).string(),
                                    "--address-file",
                                    oracle_address_file(options).string(),
                                    "--threads",
                                    std::to_string(threads),
                                    "--device",
                                    options.device};
  if (options.backend != Backend::fastest)
    words.insert(words.end(), {"--backend", std::string(backend_name(options.backend))});
  if (options.campaign_seed) words.push_back("--campaign-seed=" + to_hex(*options.campaign_seed));
  if (options.hedged) words.emplace_back("--hedged");
  if (options.public_key) words.push_back("--public-key=" + options.public_key->string());
  const UsersSigner& signer = options.signer;
  if (signer.library) words.push_back("--signer=" + signer.library->string());
  if (!signer.symbol_prefix.empty()) words.push_back("--symbol-prefix=" + signer.symbol_prefix);
  if (signer.command) words.push_back("--signer-command=" + *signer.command);
  if (signer) words.push_back(fmt::format("--signer-timeout={:f}s", signer.timeout_seconds));
  if (options.flaw) words.insert(words.end(), {"--flaw", options.flaw->name()});
  return words;
}

}  // namespace

PrivateOracle::PrivateOracle(const PrivateOracleOptions& options)
    : address_file_(without_stale_address(options)),
      server_({.name = "the private oracle",
               .command = [this, options, threads = thread_count()] { return oracle_command(options, threads, port_); },
               // It shares its cores with the forger, so idle threads must not spin.
               .environment = {"OMP_WAIT_POLICY=passive"}}) {}

std::optional<oracle::Endpoint> PrivateOracle::endpoint_if_ready() {
  server_.check();
  if (std::error_code error; !std::filesystem::exists(address_file_, error)) return std::nullopt;
  oracle::Endpoint listening = oracle::parse_endpoint(trimmed(read_text_file(address_file_, 256)));
  port_ = listening.port;
  return listening;
}

oracle::Endpoint PrivateOracle::endpoint(const std::stop_token& stop) {
  while (true) {
    if (const std::optional<oracle::Endpoint> listening = endpoint_if_ready()) return *listening;
    if (stop.stop_requested()) throw Interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace forsmith
