// A known signature for every named set, which needs no published vectors. tests/data/signatures.txt holds digests of
// seeded signatures, made by a build that passed those vectors.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <numeric>

#include "experiments/spec_values.hpp"
#include "schemes/catalogue.hpp"
#include "support/parallel.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

/// Tall subtrees take seconds or minutes to build, so such a set signs with low ones and a low FORS. The sets of
/// FIPS 205 sign as they are.
std::string quick_form_of(const Scheme& scheme) {
  const unsigned h = parameter_of(scheme, "h").value_or(0);
  const unsigned subtree_height = h / parameter_of(scheme, "d").value_or(1);
  if (subtree_height <= (scheme.name().starts_with("slh-dsa") ? 9U : 5U)) return scheme.name();
  return spec_with(scheme.name(), {{"d", std::to_string(nearest_layer_count(h, 3))}, {"a", "8"}});
}

/// The set in full, which pins its parameters, and the digest of its public key and signature.
std::string kept_signature_line(const std::string& name) {
  const auto named = make_scheme(name);
  const auto scheme = make_scheme(quick_form_of(*named));
  Bytes seed(scheme->sizes().seed);
  std::iota(seed.begin(), seed.end(), 0);
  const KeyPair keys = scheme->generate(seed);
  const Bytes signature = scheme->signer(keys.secret_key)->sign(as_bytes(name));
  if (!scheme->verify(keys.public_key, as_bytes(name), signature)) return name + " rejects its own signature";
  return fmt::format("{} {}", named->name(), sha256_hex(concatenate({keys.public_key, signature})).substr(0, 32));
}

TEST(SlowKeptSignatures, EveryNamedSetSignsAsItDid) {
  std::ifstream file(FORSMITH_SOURCE "/tests/data/signatures.txt");
  std::map<std::string, std::string> kept;
  for (std::string line; std::getline(file, line);) kept[line.substr(0, line.find_first_of(": "))] = line;
  const std::vector<std::string> names = scheme_names();
  std::vector<std::string> lines(names.size());
  parallel_for(names.size(), [&](std::size_t i) { lines[i] = kept_signature_line(names[i]); });
  for (std::size_t i = 0; i < names.size(); ++i) {
    EXPECT_TRUE(kept.contains(names[i]) && kept.at(names[i]) == lines[i]) << "it now gives: " << lines[i];
    kept.erase(names[i]);
  }
  EXPECT_THAT(kept, ::testing::IsEmpty()) << "these sets are gone";
}

}  // namespace
}  // namespace forsmith::testing
