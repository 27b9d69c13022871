#include "attack/cheat/cheat.hpp"

#include <algorithm>
#include <deque>

#include "attack/core/picnic/linear_system.hpp"
#include "attack/core/picnic/offline_attack.hpp"
#include "schemes/picnic/commitments.hpp"

namespace forsmith {
namespace picnic {
namespace {

/// Makes 16 false proofs with one salt. Repetitions are independent, so each try mixes them: the hexadecimal digits of
/// its number say where its last repetitions come from. A try then costs only the challenge's hash.
class Cheat final : public OfflineAttack {
 public:
  explicit Cheat(AttackContext given)
      : OfflineAttack(std::move(given)), salt_(context().derive("cheat salt", {}, salt_bytes)) {
    const Circuit& circuit = system().circuit();
    const Witness lie(circuit, LinearSystem(circuit, key().plaintext, key().ciphertext).solution());
    for (std::uint8_t variant = 0; variant < variants; ++variant) {
      views_.emplace_back(system(), key(), lie, context().derive("cheat", {&variant, 1}, salt_bytes), salt_);
      commitments_.emplace_back(system()).commit(views_.back());
    }
  }

  [[nodiscard]] double success_per_try() const override { return CheatModel::success(system().set()); }

 private:
  static constexpr unsigned variants = 16;
  static constexpr unsigned liar = 2;
  /// What the challenge hashes: the output shares, the commitments and Unruh's values, each by repetition.
  static constexpr std::size_t lists = 3;

  [[nodiscard]] unsigned variant_of(std::uint64_t try_number, std::size_t repetition) const {
    const std::size_t from_last = system().set().repetitions - 1 - repetition;
    return from_last < CheatModel::mixed_repetitions(system().set()) ? (try_number >> (4 * from_last)) % variants : 0;
  }

  [[nodiscard]] Rows list(std::size_t which, unsigned variant) const {
    if (which == 0) return packed(views_[variant].output_list().data(), parties * system().set().block_bytes());
    return which == 1 ? commitments_[variant].digests() : commitments_[variant].unruh_values();
  }

  /// The digest that the challenges are read from, for each try.
  [[nodiscard]] Bytes digests(const Bytes& message, Range tries) const {
    const Parameters& set = system().set();
    const std::size_t mixed = CheatModel::mixed_repetitions(set);
    const std::size_t fixed = set.repetitions - mixed;
    std::array<Bytes, lists> endings;
    std::vector<Column> columns;
    for (std::size_t which = 0; which < lists; ++which) {
      const Rows first = list(which, 0);
      endings[which].reserve(tries.count * mixed * first.bytes);
      for (std::uint64_t number = tries.first; number < tries.end(); ++number) {
        for (std::size_t t = fixed; t < set.repetitions; ++t) {
          append(endings[which], {list(which, variant_of(number, t))[t], first.bytes});
        }
      }
      columns.emplace_back(ByteView(first.data, fixed * first.bytes));
      columns.emplace_back(packed(endings[which].data(), mixed * first.bytes));
    }
    columns.insert(columns.end(), {key().ciphertext, key().plaintext, salt_, message});
    Bytes out(tries.count * set.digest_bytes());
    system().hash(Domain::challenge).hash(columns, packed_out(out.data(), set.digest_bytes()), tries.count);
    return out;
  }

  [[nodiscard]] std::optional<Find> find(std::size_t target, Range tries) const override {
    constexpr std::uint64_t batch = 96;
    const std::size_t digest_bytes = system().set().digest_bytes();
    for (std::uint64_t first = tries.first; first < tries.end(); first += batch) {
      const std::uint64_t count = std::min(batch, tries.end() - first);
      const Bytes all = digests(context().targets[target], {first, count});
      for (std::size_t i = 0; i < count; ++i) {
        const auto spares_liar = [](std::uint8_t challenge) { return challenge != liar; };
        if (system().read_challenges({&all[i * digest_bytes], digest_bytes}, spares_liar))
          return Find{target, first + i};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Bytes sign(const Bytes& message, std::uint64_t try_number) const override {
    Proof mix{.challenges = system().all_challenges(digests(message, {try_number, 1})), .salt = salt_, .openings = {}};
    std::vector<Proof> proofs;
    for (unsigned variant = 0; variant < variants; ++variant) {
      commitments_[variant].give_unopened(proofs.emplace_back(views_[variant].open(mix.challenges)));
    }
    for (std::size_t t = 0; t < mix.challenges.size(); ++t)
      mix.openings.push_back(proofs[variant_of(try_number, t)].openings[t]);
    return encode_proof(system().set(), mix);
  }

  Bytes salt_;
  std::deque<Views> views_;
  std::deque<Commitments> commitments_;
};

}  // namespace
}  // namespace picnic

constinit const AttackKind cheat_attack = analysed_attack<picnic::CheatModel::facts>(make_attack<picnic::Cheat>);

}  // namespace forsmith
