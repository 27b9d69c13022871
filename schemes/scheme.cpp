#include "schemes/scheme.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/errors.hpp"

namespace forsmith {

void Signer::prefixes(const NumberedMessages& messages, OutRows out) const {
  for (std::size_t i = 0; i < messages.count; ++i) {
    Bytes signature = sign(messages[i]);
    signature.resize(out.bytes);
    std::ranges::copy(signature, out[i]);
  }
}

void Scheme::require_no_framing(const Framing& framing) const {
  if (!framing.context.empty() || !framing.prehash_oid.empty()) {
    throw InputError(fmt::format("{} has no context or pre-hash; only the slh-dsa schemes do", name()));
  }
}

}  // namespace forsmith
