#include "analysis/audit/finding.hpp"

#include <algorithm>

namespace forsmith {

FindingWords words_for(FindingKind kind) {
  switch (kind) {
    case FindingKind::shared_secrets:
      return {"shared-secrets", "part of the address is left out or cut short before it is hashed",
              "hash the layer, the whole tree index, the key pair and the node's index; then replace the key"};
    case FindingKind::wots_reuse:
      return {"wots-reuse",
              "a fault while a subtree is built or, on layer 0, FORS secrets that change from call to call",
              "derive every secret from SK.seed and its address alone, and sign twice and compare before release; "
              "then replace the key"};
    case FindingKind::repeated_r:
      return {"repeated-r", "R does not depend on the whole message",
              "compute R as PRF_msg(SK.prf, opt_rand, message)"};
    case FindingKind::public_r:
      return {"public-r", "SK.prf is not set, or PRF_msg is given another key",
              "key PRF_msg with SK.prf, and fill SK.prf with random bytes when the key is made"};
    case FindingKind::crowded_instances:
      return {"crowded-instances", "the signer selects R or the instance, or the signatures were selected afterwards",
              "take the first R that PRF_msg gives, and keep every bit of the instance's index"};
    case FindingKind::invalid_signatures:
      return {"invalid-signatures", "a fault in the signer, damage in transit, or a record with the wrong message",
              "find the cause; to stop faults, sign twice and compare before release"};
    case FindingKind::message_ignored:
      break;
  }
  return {"message-ignored", "the message is cut short, or its length is held in too few bits",
          "hash the whole message in both PRF_msg and H_msg"};
}

const Finding* SignerFindings::find(FindingKind kind) const {
  const auto found = std::ranges::find(findings, kind, &Finding::kind);
  return found == findings.end() ? nullptr : &*found;
}

}  // namespace forsmith
