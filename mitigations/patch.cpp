#include "mitigations/patch.hpp"

#include <fmt/format.h>

#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/fors.hpp"

namespace forsmith::sphincs_plus {
namespace {

/// Empty if the verifier rejects the FORS+C counter.
std::vector<std::uint32_t> selected_leaves(const PublicKey& key, const Message& framed, ByteView signature) {
  const DigestLayout layout(key.set());
  const Bytes digest = key.digest(signature.first(key.set().randomizer_bytes()), framed, layout.leaves_bytes());
  return digest.empty() ? std::vector<std::uint32_t>() : layout.leaves(digest.data());
}

}  // namespace

unsigned Patch::trees(const Parameters& set) const { return selector_ == Selector::extra_root ? set.k + 1 : set.k; }

std::string Patch::warning() const {
  return fmt::format(
      "mitigation={} is for study only: it opens cheaper forgeries than the one it stops",
      mitigation_name(selector_ == Selector::extra_root ? Mitigation::extra_tree : Mitigation::pk_index));
}

Anchor Patch::sign(const PublicKey& key, ByteView sk_seed, const Message& framed, ByteSpan signature) const {
  const std::size_t n = key.set().n;
  Bytes fors_seed(n);
  key.suite->prf_msg(sk_seed, Bytes(n), {&framed}, packed_out(fors_seed.data(), n));
  return anchor(key, fors_sign(*key.suite, fors_seed, fors_position, selected_leaves(key, framed, signature),
                               &signature[key.set().randomizer_bytes()]));
}

Anchor Patch::open(const PublicKey& key, const Message& framed, ByteView signature) const {
  const std::vector<std::uint32_t> leaves = selected_leaves(key, framed, signature);
  if (leaves.empty()) return {};
  return anchor(key, fors_roots(*key.suite, fors_position, leaves, &signature[key.set().randomizer_bytes()]));
}

void Patch::instance_fields(const PublicKey& key, Rows selectors, std::size_t count, ByteSpan out) {
  const Message empty;
  key.suite->h_msg(selectors, key.root, {&empty, {}, count},
                   packed_out(out.data(), DigestLayout(key.set()).instance_bytes()));
}

Anchor Patch::anchor(const PublicKey& key, ByteView roots) const {
  const DigestLayout layout(key.set());
  Bytes fors_key = fors_public_key(*key.suite, fors_position, roots);
  Bytes field(layout.instance_bytes());
  instance_fields(key, repeated(selector_ == Selector::extra_root ? roots.last(key.set().n) : ByteView(fors_key)), 1,
                  field);
  return {layout.read_instance(field.data()), std::move(fors_key)};
}

}  // namespace forsmith::sphincs_plus
