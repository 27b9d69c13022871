#pragma once

#include <cstddef>

#include "schemes/sphincs_plus/address.hpp"

namespace forsmith {

/// Lets a position in the hypertree be the key of an unordered container.
struct PositionHash {
  std::size_t operator()(const sphincs_plus::Position& key) const noexcept {
    return (key.tree * 0x9e3779b1U + key.leaf) * 0x9e3779b1U + key.layer;
  }
};

}  // namespace forsmith
