#pragma once

#include <vector>

#include "schemes/hashes/hash_function.hpp"

namespace forsmith {

/// SPHINCS-256's F, from 32 bytes to 32, and H, from 64 to 32. Both first add the masks in `constants` to their input;
/// those start as zero. Given several blocks, F's kernel walks a chain, with a new mask for each step.
struct NodeHashes {
  HashFunction f;
  HashFunction h;
};

[[nodiscard]] NodeHashes chacha_nodes(Backend backend = Backend::fastest);
[[nodiscard]] NodeHashes simpira_nodes(Backend backend = Backend::fastest);

/// From a 32-byte key to one block of the ChaCha12 stream. The state is the block's number, little-endian.
[[nodiscard]] HashFunction chacha_stream(Backend backend = Backend::fastest);

[[nodiscard]] std::vector<Backend> chacha_backends();
[[nodiscard]] std::vector<Backend> simpira_backends();

}  // namespace forsmith
