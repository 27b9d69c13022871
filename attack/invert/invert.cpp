#include "attack/invert/invert.hpp"

#include <algorithm>

#include "attack/core/picnic/linear_system.hpp"
#include "attack/core/picnic/offline_attack.hpp"

namespace forsmith {
namespace picnic {
namespace {

/// In `skinny-fig2`, only the last round's AND gates reach the output, and their operands are linear in the key. A try
/// guesses one operand of each, which makes the whole cipher linear.
class Invert final : public OfflineAttack {
 public:
  explicit Invert(AttackContext given)
      : OfflineAttack(std::move(given)), equations_(system().circuit(), key().plaintext, key().ciphertext) {
    const Circuit& circuit = system().circuit();
    for (std::size_t gate = 0; gate < circuit.gates().size(); ++gate) {
      const auto uses_gate = [&](const Form& output) { return output[variable::gates + gate]; };
      if (std::ranges::any_of(circuit.outputs(), uses_gate)) live_gates_.push_back(gate);
    }
  }

  [[nodiscard]] double success_per_try() const override { return InvertModel::success(system().set()); }

 private:
  [[nodiscard]] std::optional<Bytes> solve(std::uint64_t try_number) const {
    const Circuit& circuit = system().circuit();
    Bytes number;
    append_big_endian(number, try_number, 8);
    const Bytes guesses = context().derive("invert", number, bytes_for_bits(live_gates_.size()));
    LinearSystem equations = equations_;
    for (std::size_t i = 0; i < live_gates_.size(); ++i) {
      const Circuit::Gate& gate = circuit.gates()[live_gates_[i]];
      const Form& left = circuit.rows()[gate.left_row];
      const bool left_value = equations.value_of(left).value_or(bit_at(guesses, i));
      equations.require(left, left_value);
      const Form result = Form::unit(variable::gates + live_gates_[i]);
      equations.require(left_value ? result ^ circuit.rows()[gate.right_row] : result, false);
    }
    Bytes secret = circuit.key_of(equations.solution());
    if (!equations.solvable() || circuit.encrypt(secret, key().plaintext) != key().ciphertext) return std::nullopt;
    return secret;
  }

  [[nodiscard]] std::optional<Find> find(std::size_t target, Range tries) const override {
    for (std::uint64_t number = tries.first; number < tries.end(); ++number) {
      if (solve(number)) return Find{target, number};
    }
    return std::nullopt;
  }

  [[nodiscard]] Bytes sign(const Bytes& message, std::uint64_t try_number) const override {
    const std::optional<Bytes> secret = solve(try_number);
    if (!secret) throw_damaged_record();
    return scheme().signer(scheme().generate(concatenate({*secret, key().plaintext})).secret_key)->sign(message);
  }

  LinearSystem equations_;
  std::vector<std::size_t> live_gates_;
};

}  // namespace
}  // namespace picnic

constinit const AttackKind invert_attack = analysed_attack<picnic::InvertModel::facts>(make_attack<picnic::Invert>);

}  // namespace forsmith
