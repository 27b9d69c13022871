#include "analysis/capture/signature_length.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "schemes/catalogue.hpp"
#include "schemes/files/algorithm.hpp"
#include "schemes/files/libcrypto.hpp"
#include "schemes/files/saved_bytes.hpp"
#include "support/files.hpp"

namespace forsmith {
namespace {

const std::map<std::size_t, std::string>& algorithms_by_signature_length() {
  static const std::map<std::size_t, std::string> algorithms = [] {
    std::map<std::size_t, std::string> all{{64, "Ed25519"},     {114, "Ed448"},     {256, "RSA-2048"},
                                           {384, "RSA-3072"},   {512, "RSA-4096"},  {2420, "ML-DSA-44"},
                                           {3309, "ML-DSA-65"}, {4627, "ML-DSA-87"}};
    for (const std::string& name : identified_sets()) {
      if (name.starts_with("slh-dsa-sha2-"))
        all.emplace(make_scheme(name)->sizes().signature, "slh-dsa-*-" + name.substr(name.rfind('-') + 1));
    }
    return all;
  }();
  return algorithms;
}

/// Whether the bytes are exactly one OpenPGP signature packet with a length of one or two bytes (RFC 9580,
/// section 4.2).
bool is_openpgp_signature(ByteView bytes) {
  if (bytes.size() < 3) return false;
  if (bytes[0] == 0x89) return load_big_endian(&bytes[1], 2) + 3 == bytes.size();
  if (bytes[0] == 0xc2 && bytes[1] >= 192)
    return load_big_endian(&bytes[1], 2) - (192U << 8U) + 192 + 3 == bytes.size();
  return (bytes[0] == 0x88 || bytes[0] == 0xc2) && bytes[1] + 2U == bytes.size();
}

std::string extra_bytes_text(ByteView extra, const std::optional<Message>& content) {
  if (content && content->size() == extra.size() && same_bytes(content->bytes(), extra)) {
    return fmt::format("the extra {} bytes are the message, as in NIST's 'sm'", extra.size());
  }
  if (as_text(extra).find_first_not_of("\r\n") == std::string_view::npos) {
    return extra.size() == 1 ? "the extra byte is a newline" : "the extra bytes are a newline";
  }
  if (std::ranges::count(extra, 0) == std::ssize(extra)) return "the extra bytes are zeros";
  return fmt::format("it has {} extra", extra.size());
}

}  // namespace

std::optional<std::string> foreign_signature(const Scheme& scheme, ByteView bytes) {
  if (bytes.empty() || bytes.size() == scheme.sizes().signature) return std::nullopt;
  const std::string text = decode_text(bytes);
  if (text.starts_with("untrusted comment:")) return "it looks like a signature of minisign or signify";
  if (is_openpgp_signature(bytes)) return "it looks like an OpenPGP signature";
  if (const std::vector<Bytes> members = sequence_members(bytes); members.size() == 2) {
    return members.front().front() == V_ASN1_INTEGER ? "it looks like an ECDSA signature"
                                                     : "it looks like a key in DER";
  }
  const auto algorithm = algorithms_by_signature_length().find(bytes.size());
  if (algorithm != algorithms_by_signature_length().end())
    return fmt::format("that is the length for {}", algorithm->second);
  if (bytes.size() == scheme.sizes().public_key) return "that is the length of a public key";
  return std::nullopt;
}

std::string length_fault(const Scheme& scheme, ByteView signature, const std::optional<Message>& content) {
  const std::size_t needed = scheme.sizes().signature;
  const std::string text = decode_text(signature);
  std::string likeness = "it may be cut short";
  if (const auto foreign = foreign_signature(scheme, signature)) {
    likeness = *foreign;
  } else if (signature.empty()) {
    likeness = "it is empty";
  } else if (is_plain_text(text) && !as_text(signature).starts_with("\xff\xfe") && signature.size() > 16) {
    likeness =
        saved_hex_digits(text) ? "it is hex with an odd number of digits" : "it is text, but neither hex nor base64";
  } else if (signature.size() > needed) {
    likeness = extra_bytes_text(signature.subspan(needed), content);
  } else if (!is_identified_set(SchemeSpec(scheme.name()).name())) {
    // Outside SLH-DSA and SPHINCS+, a valid signature may be shorter than the longest.
    return fmt::format("its signature does not verify; it has {} bytes, and the scheme's have up to {}",
                       signature.size(), needed);
  }
  return fmt::format("its signature has {} bytes, not {}; {}", signature.size(), needed, likeness);
}

}  // namespace forsmith
