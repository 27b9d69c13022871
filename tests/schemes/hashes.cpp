#include <gtest/gtest.h>
#include <openssl/evp.h>
#include <rapidcheck.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <random>

#include "schemes/hashes/ascon.hpp"
#include "schemes/hashes/blake.hpp"
#include "schemes/hashes/haraka.hpp"
#include "schemes/hashes/node_hashes.hpp"
#include "schemes/hashes/sha2.hpp"
#include "schemes/hashes/shake.hpp"
#include "schemes/hashes/skinny.hpp"
#include "schemes/kernels/skinny_update.hpp"
#include "support/errors.hpp"
#include "tests/support/vectors.hpp"

namespace forsmith::testing {
namespace {

std::vector<HashFunction> every_hash_function(Backend backend) {
  return {shake128(backend),       shake256(backend),        sha256(backend),          sha512(backend),
          haraka256(backend),      haraka512(backend),       haraka_sponge(backend),   ascon_hash(backend),
          skinny_hash(backend),    blake256(backend),        blake512(backend),        chacha_nodes(backend).f,
          chacha_nodes(backend).h, simpira_nodes(backend).f, simpira_nodes(backend).h, chacha_stream(backend)};
}

Bytes libcrypto_digest(const EVP_MD* function, ByteView message, std::size_t bytes) {
  const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), function);
  EVP_DigestUpdate(context.get(), message.data(), message.size());
  Bytes digest(bytes);
  if ((EVP_MD_flags(function) & EVP_MD_FLAG_XOF) != 0) {
    EVP_DigestFinalXOF(context.get(), digest.data(), bytes);
  } else {
    EVP_DigestFinal(context.get(), digest.data(), nullptr);
  }
  return digest;
}

/// The same input in every lane of a batch wider than any kernel.
void expect_in_every_lane(const HashFunction& function, ByteView input, ByteView expected) {
  constexpr std::size_t lanes = 19;
  Bytes inputs(1);
  for (std::size_t lane = 0; lane < lanes; ++lane) append(inputs, input);
  Bytes out(lanes * expected.size());
  RowHash(function).hash({packed(inputs.data() + 1, input.size())}, packed_out(out.data(), expected.size()), lanes);
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    ASSERT_TRUE(same_bytes(ByteView(out).subspan(lane * expected.size(), expected.size()), expected))
        << function.name << ' ' << input.size();
  }
}

/// The `Msg` and `MD` of each entry in a file of NIST's lightweight format.
std::vector<std::pair<Bytes, Bytes>> lightweight_answers(const std::string& name) {
  std::ifstream file(*vectors_folder() / "lightweight" / name);
  std::vector<std::pair<Bytes, Bytes>> answers;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("Msg =")) answers.emplace_back(from_hex(line.substr(5)), Bytes());
    if (line.starts_with("MD =")) answers.back().second = from_hex(line.substr(4));
  }
  EXPECT_EQ(answers.size(), 132);
  return answers;
}

Bytes with_words_reversed(Bytes bytes) {
  for (auto word = bytes.begin(); word != bytes.end(); word += 8) std::reverse(word, word + 8);
  return bytes;
}

/// Encrypts up to three blocks on the hash's own kernel, with SKINNY-128-256 or -384 as the tweakey's length says.
Bytes skinny_encrypt(Backend backend, ByteView tweakey, ByteView blocks) {
  SkinnyUpdate update{.rounds = static_cast<std::uint8_t>(32 + tweakey.size() / 2)};
  std::ranges::copy(blocks, update.blocks.begin());
  const auto constants = std::bit_cast<std::array<std::uint8_t, sizeof update>>(update);
  HashState state{};
  std::ranges::copy(tweakey, state.begin());
  const std::array<std::uint8_t, 16> nothing{};
  Bytes out(blocks.size());
  skinny_hash(backend).kernel->hash({.start = state.data(),
                                     .rows = nothing.data(),
                                     .block_bytes = nothing.size(),
                                     .blocks = 1,
                                     .count = 1,
                                     .out = out.data(),
                                     .out_bytes = out.size(),
                                     .keep_state = true,
                                     .constants = constants.data()});
  return out;
}

Bytes skinny_tk2_hash(Backend backend, Bytes message) {
  constexpr std::size_t rate = 4;
  Bytes blocks(32);
  blocks[16] = 1;
  Bytes state(32);
  state[rate] = 0x80;
  message.push_back(0x80);
  message.resize(rate * divide_up(message.size(), rate));
  for (std::size_t i = 0; i < message.size(); ++i) {
    state[i % rate] ^= message[i];
    if ((i + 1) % rate == 0) state = skinny_encrypt(backend, state, blocks);
  }
  return concatenate({ByteView(state).first(16), skinny_encrypt(backend, state, ByteView(blocks).first(16))});
}

TEST(Hashes, EqualLibcryptoOnEveryBackEnd) {
  EXPECT_TRUE(rc::check([](const Bytes& piece, std::uint8_t copies) {
    Bytes message;
    for (int copy = 0; copy <= copies % 5; ++copy) append(message, piece);
    for (const Backend backend : available_backends()) {
      expect_in_every_lane(shake128(backend), message, libcrypto_digest(EVP_shake128(), message, 1 + 2 * copies));
      expect_in_every_lane(shake256(backend), message, libcrypto_digest(EVP_shake256(), message, 1 + copies));
      expect_in_every_lane(sha256(backend), message, libcrypto_digest(EVP_sha256(), message, 32));
      expect_in_every_lane(sha512(backend), message, libcrypto_digest(EVP_sha512(), message, 64));
    }
  }));
}

TEST(Hashes, EachKernelEqualsThePortableOneAtEveryBatchSize) {
  std::mt19937 random(1);
  const std::vector<HashFunction> portable = every_hash_function(Backend::portable);
  for (const Backend backend : available_backends()) {
    const std::vector<HashFunction> functions = every_hash_function(backend);
    for (std::size_t which = 0; which < functions.size(); ++which) {
      const HashFunction& function = functions[which];
      for (std::size_t count = 1; count <= 50; ++count) {
        const std::size_t length =
            function.least_padding == 0 ? function.block_bytes : 1 + random() % (2 * function.block_bytes);
        const std::size_t out_bytes =
            function.least_padding == 0 ? function.digest_bytes : 1 + random() % function.digest_bytes;
        Bytes inputs(count * length);
        std::ranges::generate(inputs, [&] { return static_cast<std::uint8_t>(random()); });
        Bytes batch(count * out_bytes);
        RowHash(function).hash({packed(inputs.data(), length)}, packed_out(batch.data(), out_bytes), count);
        Bytes one_by_one;
        for (std::size_t row = 0; row < count; ++row) {
          append(one_by_one,
                 RowHash(portable[which]).digest({ByteView(inputs).subspan(row * length, length)}, out_bytes));
        }
        ASSERT_EQ(batch, one_by_one) << function.name << ' ' << backend_name(backend) << ' ' << count;
      }
    }
  }
}

TEST(Hashes, AKernelWithAWrongAnswerIsRefused) {
  const HashFunction sound = shake256(Backend::portable);
  const std::array builds = {Build<BlockKernel>{Backend::portable, sound.kernel}};
  EXPECT_NO_THROW(static_cast<void>(HashPrimitive(sound, builds, fingerprint(sound)).on(Backend::portable)));
  EXPECT_THROW(static_cast<void>(HashPrimitive(sound, builds, fingerprint(sound) + 1).on(Backend::portable)),
               std::runtime_error);
}

TEST(Hashes, TheStartUpCheckSeesAFaultInAnyLaneAndInALoneRow) {
  const HashFunction sound = shake256(Backend::portable);
  static std::size_t least_rows = 0;
  static std::size_t most_rows = 0;
  static std::size_t lane = 0;
  const BlockKernel faulty{[](const BlockBatch& batch) {
    shake256(Backend::portable).kernel->hash(batch);
    if (least_rows <= batch.count && batch.count <= most_rows) batch.out[lane * batch.out_stride] ^= 1U;
  }};
  const std::array builds = {Build<BlockKernel>{Backend::portable, &faulty}};
  const auto check = [&] { static_cast<void>(HashPrimitive(sound, builds, fingerprint(sound)).on(Backend::portable)); };
  EXPECT_NO_THROW(check());
  least_rows = most_rows = 1;
  EXPECT_THROW(check(), EnvironmentError);
  least_rows = 16;
  most_rows = 48;
  for (lane = 0; lane < 16; ++lane) EXPECT_THROW(check(), EnvironmentError) << lane;
}

TEST(HashVectors, AsconAndSkinnyMatch) {
  FORSMITH_NEEDS_VECTORS();
  for (const Backend backend : available_backends()) {
    for (const auto& [message, digest] : lightweight_answers("ascon-hash-v12.txt"))
      expect_in_every_lane(ascon_hash(backend), message, digest);
    for (const auto& [message, digest] : lightweight_answers("skinny-tk3-hash.txt"))
      expect_in_every_lane(skinny_hash(backend), message, digest);
  }
}

TEST(HashVectors, TheAsconKernelsGiveTheOtherAsconHashes) {
  FORSMITH_NEEDS_VECTORS();
  for (const Backend backend : ascon_backends()) {
    // From a zero state, a first block that holds the initial value gives the sponge's start.
    HashFunction bare = ascon_hash(backend);
    bare.initial = {};
    for (const auto& [message, digest] : lightweight_answers("ascon-xof-v12.txt")) {
      expect_in_every_lane(bare, concatenate({from_hex("00400c0000000000"), message}), digest);
    }
    // SP 800-232 reads words little endian. Its padding is added here.
    bare.least_padding = 0;
    bare.pad = [](ByteSpan /*padding*/, std::uint64_t /*length*/) {};
    for (const auto& [file, initial] :
         {std::pair{"ascon-hash256.txt", "0000080100cc0002"}, {"ascon-xof128.txt", "0000080000cc0003"}}) {
      for (auto [message, digest] : lightweight_answers(file)) {
        message.push_back(1);
        message.resize(8 * divide_up(message.size(), 8));
        expect_in_every_lane(bare, concatenate({from_hex(initial), with_words_reversed(message)}),
                             with_words_reversed(digest));
      }
    }
  }
}

TEST(HashVectors, TheSkinnyKernelsGiveBothCiphersAndTheTk2Hash) {
  FORSMITH_NEEDS_VECTORS();
  const auto ciphers = load_vectors("lightweight/skinny-128.json");
  ASSERT_EQ(ciphers.size(), 2);
  for (const Backend backend : skinny_backends()) {
    for (const auto& entry : ciphers) {
      const auto bytes = [&](const char* field) { return from_hex(entry.value(field, "")); };
      EXPECT_EQ(skinny_encrypt(backend, bytes("tweakey"), bytes("plaintext")), bytes("ciphertext"));
    }
    for (const auto& [message, digest] : lightweight_answers("skinny-tk2-hash.txt"))
      ASSERT_EQ(skinny_tk2_hash(backend, message), digest) << backend_name(backend) << ' ' << message.size();
  }
}

TEST(HashVectors, TheAncestorsPrimitivesMatch) {
  FORSMITH_NEEDS_VECTORS();
  const auto vectors = load_vectors("sphincs-256/primitives.json");
  const auto bytes = [](const auto& entry, const char* field) { return from_hex(entry.value(field, "")); };
  for (const Backend backend : available_backends()) {
    for (const auto& [name, function] : {std::pair{"chacha_f", chacha_nodes(backend).f},
                                         {"chacha_h", chacha_nodes(backend).h},
                                         {"simpira_f", simpira_nodes(backend).f},
                                         {"simpira_h", simpira_nodes(backend).h},
                                         {"blake256", blake256(backend)},
                                         {"blake512", blake512(backend)}}) {
      for (const auto& entry : vectors.at(name))
        expect_in_every_lane(function, bytes(entry, "input"), bytes(entry, "output"));
    }
    // F and H are the first 32 bytes of the permutation, added to their input.
    for (const auto& [name, function] :
         {std::pair{"simpira_b2", simpira_nodes(backend).f}, {"simpira_b4", simpira_nodes(backend).h}}) {
      for (const auto& entry : vectors.at(name)) {
        Bytes expected = bytes(entry, "output");
        expected.resize(32);
        std::ranges::transform(expected, bytes(entry, "input"), expected.begin(), std::bit_xor<std::uint8_t>());
        expect_in_every_lane(function, bytes(entry, "input"), expected);
      }
    }
  }
}

}  // namespace
}  // namespace forsmith::testing
