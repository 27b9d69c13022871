// Adds a scheme and an attack through the public headers alone, and forges against an oracle in this process.
// The scheme is SLH-DSA over an 8-bit checksum of the message. The attack asks for any message with the same checksum.

#include <forsmith/attack.hpp>
#include <forsmith/campaign.hpp>
#include <forsmith/estimate.hpp>
#include <iostream>
#include <map>
#include <numeric>

namespace {

using namespace forsmith;

constexpr std::string_view scheme_name = "checksum-then-sign";
constexpr double checksums = 256;

Bytes checksum(const Message& message) {
  const Bytes bytes = message.bytes();
  return {static_cast<std::uint8_t>(std::accumulate(bytes.begin(), bytes.end(), 0U))};
}

class ChecksumSigner final : public Signer {
 public:
  explicit ChecksumSigner(std::unique_ptr<Signer> inner) : inner_(std::move(inner)) {}

  [[nodiscard]] Bytes public_key() const override { return inner_->public_key(); }
  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& options) const override {
    return inner_->sign(checksum(message), options);
  }

 private:
  std::unique_ptr<Signer> inner_;
};

class ChecksumScheme final : public Scheme {
 public:
  [[nodiscard]] std::string name() const override { return std::string(scheme_name); }
  [[nodiscard]] std::vector<Parameter> parameters() const override { return inner_->parameters(); }
  [[nodiscard]] Sizes sizes() const override { return inner_->sizes(); }
  [[nodiscard]] std::vector<Backend> backends() const override { return inner_->backends(); }
  [[nodiscard]] KeyPair generate(ByteView seed) const override { return inner_->generate(seed); }
  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override {
    return std::make_unique<ChecksumSigner>(inner_->signer(secret_key));
  }
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,
                            const Framing& framing) const override {
    return inner_->verify(public_key, checksum(message), signature, framing);
  }

 private:
  std::unique_ptr<Scheme> inner_ = make_scheme("slh-dsa-shake-128f:h=6");
};

/// A record lists checksums, each followed by the signature that the oracle gave for it.
class Collide final : public Attack {
 public:
  explicit Collide(AttackContext context) : context_(std::move(context)) {}

  Bytes query(OracleLink& oracle, Range numbers) override {
    Bytes data;
    oracle.ask(numbers, signature_bytes(), [&](std::uint64_t, const NumberedMessages& messages, Rows signatures) {
      for (std::size_t i = 0; i < messages.count; ++i) {
        append(data, checksum(messages[i]));
        append(data, {signatures[i], signature_bytes()});
      }
    });
    return data;
  }
  [[nodiscard]] std::uint64_t rehearse(Range /*tries*/) const override { return checksum(context_.seed).size(); }

  void fold(const Record& record) override {
    for (FieldReader fields(record.data); !fields.empty();) {
      const Bytes sum = to_bytes(fields.bytes(1));
      signatures_[sum] = to_bytes(fields.bytes(signature_bytes()));
    }
  }
  [[nodiscard]] bool has_candidate(std::size_t target) const override {
    return signatures_.contains(checksum(context_.targets[target]));
  }
  [[nodiscard]] std::vector<Bytes> assemble(std::span<const std::size_t> targets,
                                            const Transcript& /*transcript*/) const override {
    std::vector<Bytes> signatures;
    for (const std::size_t target : targets) signatures.push_back(signatures_.at(checksum(context_.targets[target])));
    return signatures;
  }
  [[nodiscard]] Standing standing() const override { return {.collisions = signatures_.size()}; }

 private:
  [[nodiscard]] std::size_t signature_bytes() const { return context_.scheme->sizes().signature; }

  AttackContext context_;
  std::map<Bytes, Bytes> signatures_;
};

constexpr AttackFacts collide_facts = {"collide", "the signer signs whatever it is asked"};
constexpr AttackKind collide_attack = analysed_attack<collide_facts>(make_attack<Collide>);

std::optional<Analysis> analyse_checksum_scheme(const Scheme& scheme) {
  if (exactly<ChecksumScheme>(scheme) == nullptr) return std::nullopt;
  const KnownAttack collide = {
      .facts = collide_facts,
      .bits = [](double signatures) { return std::max(0.0, std::log2(checksums / signatures)); },
      .model =
          [](const AttackSetting& /*setting*/) {
            // Messages are numbered in their last byte, so any 512 in a row have every checksum.
            return std::make_unique<FixedCost>(Forecast{.queries = checksums / 2,
                                                        .queries_high = checksums,
                                                        .most_queries = 2 * checksums,
                                                        .most_tries = 0,
                                                        .query_cost = 1});
          }};
  return Analysis{.bounds = {constant_bound("generic", "SLH-DSA is sound", 128)}, .attacks = {collide}};
}

void require(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

}  // namespace

int main() try {
  register_scheme_family({.names = [] { return std::vector{std::string(scheme_name)}; },
                          .make =
                              [](const SchemeSpec& spec, Backend /*backend*/) {
                                return spec.name() == scheme_name ? std::make_unique<ChecksumScheme>() : nullptr;
                              }});
  const std::unique_ptr<Scheme> scheme = make_scheme(scheme_name);
  const Estimate unknown = estimate(*scheme, SignatureCount(4));
  require(unknown.limited_by == "unknown" && unknown.security_bits == 0, "a scheme with no analysis has no figure");

  register_family_analysis(analyse_checksum_scheme);
  register_attack(collide_attack);
  const Estimate known = estimate(*scheme, SignatureCount(4));
  require(known.limited_by == "collide" && known.security_bits == 6, "the family's own attack sets the figure");

  const InProcessOracle victim(*scheme);
  const Bytes message = to_bytes("pay the forger");
  const CampaignResult result = forge({.targets = {message}, .folder = "own-scheme", .sources = {victim.source()}});
  require(result.attack == "collide" && result.status == Status::forged, "the campaign forges");
  const Signature forgery(result.forgeries.at(0).signature);
  require(verify(*scheme, victim.public_key(), message, forgery), "the verifier accepts the forgery");
  require(victim.state().judge(message, forgery.bytes()) == oracle::Verdict::forged, "the oracle never signed it");
} catch (const std::exception& error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
