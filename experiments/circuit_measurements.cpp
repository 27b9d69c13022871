#include "experiments/circuit_measurements.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <random>
#include <vector>

#include "schemes/picnic/parameters.hpp"
#include "schemes/picnic/rank.hpp"
#include "schemes/picnic/sboxes.hpp"
#include "support/errors.hpp"

namespace forsmith::picnic {
namespace {

struct PlainLogic {
  static unsigned multiply(unsigned left, unsigned right) { return left & right; }
  static unsigned constant(bool value) { return value ? 1 : 0; }
};

template <std::size_t Bits, class Substitute>
CircuitMeasurements measure_image(Substitute substitute) {
  std::vector<bool> reached(std::size_t{1} << Bits);
  PlainLogic logic;
  for (unsigned value = 0; value < reached.size(); ++value) {
    std::array<unsigned, Bits> input{};
    for (std::size_t i = 0; i < Bits; ++i) input[i] = (value >> i) & 1;
    std::size_t output = 0;
    for (const unsigned bit : substitute(logic, input)) output = (2 * output) + bit;
    reached[output] = true;
  }
  return {.sbox_inputs = reached.size(), .sbox_outputs = static_cast<std::size_t>(std::ranges::count(reached, true))};
}

std::array<unsigned, 20> substitute_ascon_nibbles(PlainLogic& logic, const std::array<unsigned, 20>& input) {
  auto nibbles = std::bit_cast<AsconWords<unsigned, 4>>(input);
  ascon_substitute(logic, nibbles);
  return std::bit_cast<std::array<unsigned, 20>>(nibbles);
}

CircuitMeasurements measure_sbox(Sbox sbox) {
  if (sbox == Sbox::lowmc) return measure_image<3>(lowmc_sbox<PlainLogic, unsigned>);
  if (sbox == Sbox::skinny) return measure_image<8>(skinny_sbox<PlainLogic, unsigned>);
  if (sbox == Sbox::skinny_figure2) return measure_image<8>(skinny_figure2_sbox<PlainLogic, unsigned>);
  return measure_image<20>(substitute_ascon_nibbles);
}

class CircuitSampler {
 public:
  using Block = BitVector<max_block_bits>;
  enum class Input : std::uint8_t { key, plaintext };

  struct Sensitivity {
    std::size_t dead_bits;
    double avalanche;
  };

  CircuitSampler(const Circuit& circuit, std::uint64_t seed)
      : circuit_(circuit), bits_(circuit.block_bits()), random_(seed) {}

  Sensitivity sensitivity(Input input, std::size_t samples) {
    std::vector<std::size_t> changes(bits_);
    for (std::size_t sample = 0; sample < samples; ++sample) {
      Block key = random_block();
      Block plaintext = random_block();
      const Block output = encrypt(key, plaintext);
      Block& varied = input == Input::key ? key : plaintext;
      for (std::size_t bit = 0; bit < bits_; ++bit) {
        varied.add(bit, true);
        (output ^ encrypt(key, plaintext)).for_each_one([&](std::size_t) { ++changes[bit]; });
        varied.add(bit, true);
      }
    }
    return {.dead_bits = static_cast<std::size_t>(std::ranges::count(changes, 0)),
            .avalanche = static_cast<double>(std::reduce(changes.begin(), changes.end())) /
                         static_cast<double>(samples * bits_ * bits_)};
  }

  /// An affine sum of output bits vanishes on f(a) ^ f(b) ^ f(a ^ b) ^ f(0), whatever the keys a and b.
  std::size_t affine_outputs() {
    constexpr std::size_t key_pairs = 300;  // Enough beyond 256 for a random function to show full rank.
    const Block plaintext = random_block();
    const Block at_zero = encrypt({}, plaintext);
    std::vector<Block> sums(key_pairs);
    for (Block& sum : sums) {
      const Block a = random_block();
      const Block b = random_block();
      sum = encrypt(a, plaintext) ^ encrypt(b, plaintext) ^ encrypt(a ^ b, plaintext) ^ at_zero;
    }
    return bits_ - rank_of(sums);
  }

 private:
  Block random_block() {
    Block block;
    for (auto& word : block.words) word = random_();
    return block;
  }

  [[nodiscard]] Bytes bytes_of(const Block& block) const {
    Bytes bytes(bytes_for_bits(bits_));
    block.add_to_bytes(0, bytes, bits_);
    return bytes;
  }

  [[nodiscard]] Block encrypt(const Block& key, const Block& plaintext) const {
    Block output;
    output.add_bytes(0, circuit_.encrypt(bytes_of(key), bytes_of(plaintext)), bits_);
    return output;
  }

  const Circuit& circuit_;
  std::size_t bits_;
  std::mt19937_64 random_;
};

}  // namespace

const Cipher* cipher_of(const Scheme& scheme) {
  const std::optional<Parameters> set = parse_parameters(SchemeSpec(scheme.name()));
  return set ? set->cipher : nullptr;
}

CircuitMeasurements measure_circuit(const Cipher& cipher, std::uint64_t seed, std::size_t samples) {
  if (samples == 0) throw InputError("measuring a circuit takes at least 1 sample, not 0");
  CircuitSampler sampler(cipher.circuit(), seed);
  const auto key = sampler.sensitivity(CircuitSampler::Input::key, samples);
  const auto plaintext = sampler.sensitivity(CircuitSampler::Input::plaintext, samples);
  CircuitMeasurements measured = measure_sbox(cipher.sbox);
  measured.dead_key_bits = key.dead_bits;
  measured.dead_plaintext_bits = plaintext.dead_bits;
  measured.key_avalanche = key.avalanche;
  measured.plaintext_avalanche = plaintext.avalanche;
  measured.affine_outputs = sampler.affine_outputs();
  return measured;
}

}  // namespace forsmith::picnic
