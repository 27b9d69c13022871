#include "attack/core/sphincs_plus/made_up.hpp"

#include <utility>

#include "schemes/sphincs_plus/fors.hpp"

namespace forsmith {
namespace {

/// For each of the k trees, the node `levels` above the leaf that the verifier derives from a FORS signature of zeros.
Bytes nodes_above_zeros(const sphincs_plus::HashSuite& suite, std::span<const std::uint32_t> leaves,
                        const sphincs_plus::Position& position, unsigned levels) {
  const sphincs_plus::Parameters& set = suite.parameters();
  return fors_nodes(suite, position, leaves.first(set.k), Bytes(set.fors_bytes()).data(), levels);
}

MadeUpRoot last_fors_root(const sphincs_plus::HashSuite& suite, std::span<const std::uint32_t> leaves,
                          const sphincs_plus::Position& position) {
  const sphincs_plus::Parameters& set = suite.parameters();
  const Bytes children = nodes_above_zeros(suite, leaves, position, set.a - 1);
  return {suite, sphincs_plus::Address(sphincs_plus::Address::Type::fors_tree, position, set.a, set.k - 1),
          to_bytes(ByteView(children).last(set.n)), leaves[set.k - 1] >> (set.a - 1) != 0};
}

}  // namespace

MadeUpRoot::MadeUpRoot(const sphincs_plus::HashSuite& suite, const sphincs_plus::Address& address, Bytes child,
                       bool child_is_right)
    : suite_(&suite), addresses_{address}, child_(std::move(child)), child_is_right_(child_is_right) {}

void MadeUpRoot::roots(Rows last_nodes, std::size_t count, std::uint8_t* out) {
  const std::size_t n = child_.size();
  if (children_.size() < 2 * n * count) {
    addresses_.assign(count, sphincs_plus::Address(addresses_.front()));
    children_.resize(2 * n * count);
    copy_rows(repeated(child_), packed_out(children_.data(), 2 * n).part(child_is_right_ ? n : 0, n), count);
  }
  const OutRows children = packed_out(children_.data(), 2 * n);
  copy_rows(last_nodes, children.part(child_is_right_ ? 0 : n, n), count);
  suite_->hash(std::span(addresses_).first(count), readable(children), out);
}

MadeUpFors::MadeUpFors(const sphincs_plus::HashSuite& suite, std::span<const std::uint32_t> leaves,
                       const sphincs_plus::Position& position)
    : suite_(&suite),
      position_(position),
      other_roots_(nodes_above_zeros(suite, leaves, position, suite.parameters().a)),
      last_root_(last_fors_root(suite, leaves, position)) {
  other_roots_.resize(other_roots_.size() - suite.parameters().n);
}

Rows MadeUpFors::public_keys(Rows last_nodes, std::size_t count) {
  const std::size_t n = suite_->parameters().n;
  nodes_.resize(n * count);
  last_root_.roots(last_nodes, count, nodes_.data());
  const Rows nodes = packed(nodes_.data(), n);
  suite_->hash_endings(sphincs_plus::Address(sphincs_plus::Address::Type::fors_roots, position_), other_roots_, nodes,
                       count, nodes_.data());
  return nodes;
}

}  // namespace forsmith
