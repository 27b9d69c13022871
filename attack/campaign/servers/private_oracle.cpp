#include "attack/campaign/servers/private_oracle.hpp"

#include "support/parallel.hpp"

namespace forsmith {
namespace {

std::vector<std::string> oracle_command(const PrivateOracleOptions& options, unsigned threads, std::uint16_t port) {
  std::vector<std::string> words = {options.program.string(),
                                    "oracle",
                                    options.scheme,
                                    "--listen",
                                    oracle::Endpoint{"127.0.0.1", port}.text(),
                                    "--state",
                                    std::filesystem::absolute(options.state).string(),
                                    "--threads",
                                    std::to_string(threads)};
  if (options.backend != Backend::fastest)
    words.insert(words.end(), {"--backend", std::string(backend_name(options.backend))});
  if (options.campaign_seed) words.push_back("--campaign-seed=" + to_hex(*options.campaign_seed));
  if (options.hedged) words.emplace_back("--hedged");
  return words;
}

}  // namespace

PrivateOracle::PrivateOracle(const PrivateOracleOptions& options)
    : server_({.name = "the private oracle",
               .command = [this, options, threads = thread_count()] { return oracle_command(options, threads, port_); },
               // It shares its cores with the forger, so idle threads must not spin.
               .environment = {"OMP_WAIT_POLICY=passive"}}) {}

oracle::Endpoint PrivateOracle::endpoint(const std::stop_token& stop) {
  while (true) {
    if (const std::optional<std::string> address = server_.line_after("listening on ")) {
      oracle::Endpoint endpoint = oracle::parse_endpoint(*address);
      port_ = endpoint.port;
      return endpoint;
    }
    server_.check();
    if (stop.stop_requested()) throw Interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace forsmith
