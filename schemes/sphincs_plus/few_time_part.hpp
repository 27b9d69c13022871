#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "schemes/sphincs_plus/hash_suite.hpp"

namespace forsmith::sphincs_plus {

/// PK.seed, as the hash functions that it keys, and PK.root.
struct PublicKey {
  std::unique_ptr<HashSuite> suite;
  Bytes root;

  [[nodiscard]] const Parameters& set() const { return suite->parameters(); }
  /// The digest of one framed message. Under FORS+C it is what follows the zero field, and empty if the verifier
  /// rejects the counter.
  [[nodiscard]] Bytes digest(ByteView randomizer, const Message& framed, std::size_t bytes) const;
};

/// Where the two halves of a signature meet: the FORS public key, and the WOTS+ key that signs it.
struct Anchor {
  Position instance;
  /// Empty if the verifier rejects the few-time part outright.
  Bytes fors_key;

  bool operator==(const Anchor&) const = default;
};

/// The part of a signature between the randomizer and the hypertree. It signs the message, and decides which WOTS+ key
/// signs next. A part holds no key and no parameters, so one object serves every set.
class FewTimePart : public Interface {
 public:
  /// How many FORS trees a signature opens.
  [[nodiscard]] virtual unsigned trees(const Parameters& set) const { return set.k; }
  [[nodiscard]] virtual std::size_t bytes(const Parameters& set) const { return trees(set) * set.fors_tree_bytes(); }
  /// Why a scheme with this part is for study only, or nothing.
  [[nodiscard]] virtual std::string warning() const { return {}; }
  /// Whether the part works under FORS+C: it hashes the whole randomizer, and rejects an empty digest.
  [[nodiscard]] virtual bool takes_counter() const { return false; }

  /// Writes the part after the randomizer, which `signature` starts with.
  [[nodiscard]] virtual Anchor sign(const PublicKey& key, ByteView sk_seed, const Message& framed,
                                    ByteSpan signature) const = 0;
  /// What the verifier makes of the randomizer and the part, which `signature` starts with.
  [[nodiscard]] virtual Anchor open(const PublicKey& key, const Message& framed, ByteView signature) const = 0;
};

/// FORS as FIPS 205 has it: the message's digest names the instance and the leaves.
class Fors : public FewTimePart {
 public:
  [[nodiscard]] bool takes_counter() const override { return true; }
  [[nodiscard]] Anchor sign(const PublicKey& key, ByteView sk_seed, const Message& framed,
                            ByteSpan signature) const override;
  [[nodiscard]] Anchor open(const PublicKey& key, const Message& framed, ByteView signature) const override;

 protected:
  /// The bytes that name the leaves and the instance, as `DigestLayout` reads them.
  [[nodiscard]] virtual Bytes digest(const PublicKey& key, const Message& framed, ByteView randomizer) const;
};

/// A replacement for FORS, which a spec asks for with `key=value`.
struct FewTimeVariant {
  std::string key;
  std::string value;
  std::shared_ptr<const FewTimePart> part;
};

/// Lets every SPHINCS+ spec name the variant. Call it before other threads use any scheme. The variant gets the number
/// `kind`, or else an unused one. Throws InputError if its name or number is taken.
FewTimeKind register_few_time_variant(FewTimeVariant variant, std::optional<FewTimeKind> kind = {});

/// Throws InputError for a number that was not registered. Number 0 is plain FORS, whose key is empty.
[[nodiscard]] const FewTimeVariant& few_time_variant(FewTimeKind kind);

/// The keys of the registered variants.
[[nodiscard]] std::vector<std::string> few_time_variant_keys();
/// The variant that a spec names. `key=none` names none.
[[nodiscard]] FewTimeKind parse_few_time_kind(const SchemeSpec& spec);

}  // namespace forsmith::sphincs_plus
