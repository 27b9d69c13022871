#include "mitigations/patched_sphincs_plus.hpp"

#include <fmt/format.h>

#include "schemes/sphincs_plus/fors.hpp"

namespace forsmith::sphincs_plus {

std::string PatchedSphincsPlus::warning() const {
  return fmt::format("mitigation={} is for study only: it opens cheaper forgeries than the one it stops",
                     mitigation_name(set().mitigation));
}

Anchor PatchedSphincsPlus::sign_fors(const PublicKey& key, ByteView sk_seed, const Message& framed,
                                     ByteSpan signature) const {
  const std::size_t n = set().n;
  Bytes fors_seed(n);
  key.suite->prf_msg(sk_seed, Bytes(n), {&framed}, packed_out(fors_seed.data(), n));
  return anchor(key, fors_sign(*key.suite, fors_seed, fors_position, leaves(key, framed, signature.first(n)),
                               signature.data() + n));
}

Anchor PatchedSphincsPlus::open_fors(const PublicKey& key, const Message& framed, ByteView signature) const {
  const std::size_t n = set().n;
  return anchor(key,
                fors_roots(*key.suite, fors_position, leaves(key, framed, signature.first(n)), signature.data() + n));
}

void PatchedSphincsPlus::instance_fields(const PublicKey& key, Rows selectors, std::size_t count,
                                         std::uint8_t* out) const {
  const Message empty;
  key.suite->h_msg(selectors, key.root, {&empty, {}, count}, packed_out(out, layout().instance_bytes()));
}

std::vector<std::uint32_t> PatchedSphincsPlus::leaves(const PublicKey& key, const Message& framed, ByteView r) const {
  return layout().leaves(key.digest(r, framed, layout().leaves_bytes()).data());
}

Anchor PatchedSphincsPlus::anchor(const PublicKey& key, ByteView roots) const {
  Bytes fors_key = fors_public_key(*key.suite, fors_position, roots);
  const ByteView selector = set().mitigation == Mitigation::extra_tree ? roots.last(set().n) : ByteView(fors_key);
  Bytes field(layout().instance_bytes());
  instance_fields(key, repeated(selector), 1, field.data());
  return {layout().read_instance(field.data()), std::move(fors_key)};
}

}  // namespace forsmith::sphincs_plus
