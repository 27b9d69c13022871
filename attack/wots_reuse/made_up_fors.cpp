#include "attack/wots_reuse/made_up_fors.hpp"

#include "mitigations/patch.hpp"
#include "schemes/sphincs_plus/fors.hpp"

namespace forsmith {

using sphincs_plus::Address;
using sphincs_plus::Patch;

MadeUpFors::MadeUpFors(const sphincs_plus::HashSuite& suite, std::span<const std::uint32_t> leaves)
    : suite_(&suite), child_is_right_(leaves[suite.parameters().k - 1] >> (suite.parameters().a - 1) != 0) {
  const sphincs_plus::Parameters& set = suite.parameters();
  const Bytes zeros(set.fors_bytes());
  const auto climb = [&](unsigned levels) {
    return fors_nodes(suite, Patch::fors_position, leaves.first(set.k), zeros.data(), levels);
  };
  other_roots_ = climb(set.a);
  other_roots_.resize(other_roots_.size() - set.n);
  child_ = to_bytes(ByteView(climb(set.a - 1)).last(set.n));
}

Rows MadeUpFors::public_keys(Rows last_nodes, std::size_t count) {
  const sphincs_plus::Parameters& set = suite_->parameters();
  const std::size_t n = set.n;
  root_addresses_.resize(count, Address(Address::Type::fors_tree, Patch::fors_position, set.a, set.k - 1));
  children_.resize(2 * n * count);
  nodes_.resize(n * count);
  const OutRows children = packed_out(children_.data(), 2 * n);
  copy_rows(repeated(child_), children.part(child_is_right_ ? n : 0, n), count);
  copy_rows(last_nodes, children.part(child_is_right_ ? 0 : n, n), count);
  suite_->hash(root_addresses_, readable(children), nodes_.data());
  const Rows nodes = packed(nodes_.data(), n);
  suite_->hash_endings(Address(Address::Type::fors_roots, Patch::fors_position), other_roots_, nodes, count,
                       nodes_.data());
  return nodes;
}

}  // namespace forsmith
