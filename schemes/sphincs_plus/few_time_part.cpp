#include "schemes/sphincs_plus/few_time_part.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/fors.hpp"
#include "schemes/sphincs_plus/fors_c.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith::sphincs_plus {
namespace {

std::map<FewTimeKind, FewTimeVariant>& variants() {
  static std::map<FewTimeKind, FewTimeVariant> registered = {{FewTimeKind{}, {"", "", std::make_shared<Fors>()}}};
  return registered;
}

FewTimeKind find_variant(const std::string& key, const std::string& value) {
  std::vector<std::string> values = {"none"};
  for (const auto& [kind, variant] : variants()) {
    if (variant.key == key && values.emplace_back(variant.value) == value) return kind;
  }
  throw InputError(
      fmt::format("{}={} is not one of {}{}", key, printable(value), join(values, ", "), did_you_mean(value, values)));
}

}  // namespace

Bytes PublicKey::digest(ByteView randomizer, const Message& framed, std::size_t bytes) const {
  if (set().z > 0) return counted_digest(*this, randomizer, framed, bytes);
  Bytes out(bytes);
  suite->h_msg(repeated(randomizer), root, {&framed}, packed_out(out.data(), bytes));
  return out;
}

Bytes Fors::digest(const PublicKey& key, const Message& framed, ByteView randomizer) const {
  return key.digest(randomizer, framed, DigestLayout(key.set()).bytes());
}

Anchor Fors::sign(const PublicKey& key, ByteView sk_seed, const Message& framed, ByteSpan signature) const {
  const DigestLayout layout(key.set());
  const std::size_t offset = key.set().randomizer_bytes();
  const Bytes selection = digest(key, framed, signature.first(offset));
  const Position instance = layout.instance(selection.data());
  const Bytes roots = fors_sign(*key.suite, sk_seed, instance, layout.leaves(selection.data()), &signature[offset]);
  return {instance, fors_public_key(*key.suite, instance, roots)};
}

Anchor Fors::open(const PublicKey& key, const Message& framed, ByteView signature) const {
  const DigestLayout layout(key.set());
  const std::size_t offset = key.set().randomizer_bytes();
  const Bytes selection = digest(key, framed, signature.first(offset));
  if (selection.empty()) return {};
  const Position instance = layout.instance(selection.data());
  const Bytes roots = fors_roots(*key.suite, instance, layout.leaves(selection.data()), &signature[offset]);
  return {instance, fors_public_key(*key.suite, instance, roots)};
}

FewTimeKind register_few_time_variant(FewTimeVariant variant, std::optional<FewTimeKind> kind) {
  // Unused numbers are taken from the top half, which leaves the low ones to variants that have a fixed one.
  constexpr std::size_t first_unused = 128;
  const FewTimeKind number = kind.value_or(static_cast<FewTimeKind>(first_unused + variants().size()));
  const auto clashes = [&](const auto& other) {
    return other.first == number || (other.second.key == variant.key && other.second.value == variant.value);
  };
  if (std::ranges::any_of(variants(), clashes)) {
    throw InputError(fmt::format("the variant {}={} is already registered", variant.key, variant.value));
  }
  variants().emplace(number, std::move(variant));
  return number;
}

const FewTimeVariant& few_time_variant(FewTimeKind kind) {
  const auto found = variants().find(kind);
  if (found == variants().end()) {
    throw InputError(fmt::format("no few-time variant is registered as number {}", static_cast<unsigned>(kind)));
  }
  return found->second;
}

std::vector<std::string> few_time_variant_keys() {
  std::vector<std::string> keys;
  for (const auto& [kind, variant] : variants()) {
    if (!variant.key.empty() && std::ranges::count(keys, variant.key) == 0) keys.push_back(variant.key);
  }
  return keys;
}

FewTimeKind parse_few_time_kind(const SchemeSpec& spec) {
  FewTimeKind kind{};
  for (const std::string& key : few_time_variant_keys()) {
    const std::string value = spec.text(key).value_or("none");
    if (value == "none") continue;
    if (kind != FewTimeKind{}) {
      throw InputError(fmt::format("{} and {} both replace FORS; give one", few_time_variant(kind).key, key));
    }
    kind = find_variant(key, value);
  }
  return kind;
}

}  // namespace forsmith::sphincs_plus
