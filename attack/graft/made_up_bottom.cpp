#include "attack/graft/made_up_bottom.hpp"

#include <algorithm>

#include "analysis/flaws/reused_key.hpp"
#include "schemes/sphincs_plus/digest.hpp"
#include "schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/wots.hpp"
#include "schemes/sphincs_plus/wots_c.hpp"

namespace forsmith {

MadeUpBottom::MadeUpBottom(const sphincs_plus::HashSuite& suite, ByteView digest, unsigned layer, ByteView first_node)
    : suite_(&suite),
      set_(&suite.parameters()),
      key_(sphincs_plus::DigestLayout(*set_).instance(digest.data())),
      last_nodes_(first_node),
      bytes_(set_->fors_bytes() + layer * set_->layer_bytes()),
      last_node_offset_(bytes_.size() - set_->n - (layer > 0 ? set_->trailer_bytes() : 0)) {
  fors_.emplace(suite, sphincs_plus::DigestLayout(*set_).leaves(digest.data()), key_);
  if (layer == 0) return;

  const unsigned height = set_->subtree_height();
  const Bytes zero_node(set_->n);
  Bytes node = to_bytes({fors_->public_keys(repeated(zero_node), 1)[0], set_->n});
  fors_.reset();
  for (; key_.layer < layer; key_ = key_.above(height)) {
    const ByteSpan made_up =
        ByteSpan(bytes_).subspan(set_->fors_bytes() + key_.layer * set_->layer_bytes(), set_->layer_bytes());
    // The digits do not matter, but the verifier does check a WOTS+C counter.
    (void)set_->encoding().encode(suite, key_, node, made_up.last(set_->trailer_bytes()));
    const bool is_last = key_.layer + 1 == layer;
    node = subtree_node_from_signature(suite, key_, node, made_up, is_last ? height - 1 : height);
    if (is_last) {
      const sphincs_plus::Address root(sphincs_plus::Address::Type::tree, {key_.tree, 0, key_.layer}, height, 0);
      subtree_.emplace(suite, root, node, key_.leaf >> (height - 1) != 0);
    }
  }
}

Bytes MadeUpBottom::last_node(std::uint64_t number) {
  return last_nodes_[set_->sum > 0 ? number / counters_per_node : number];
}

Rows MadeUpBottom::values(Rows last_nodes, std::size_t count) {
  if (fors_) return fors_->public_keys(last_nodes, count);
  roots_.resize(count * set_->n);
  subtree_.value().roots(last_nodes, count, roots_.data());
  return packed(roots_.data(), set_->n);
}

Bytes MadeUpBottom::value(std::uint64_t number) {
  const Bytes node = last_node(number);
  return to_bytes({values(repeated(node), 1)[0], set_->n});
}

Rows MadeUpBottom::words(Range tries) {
  if (set_->sum == 0) return values(last_nodes_(tries), tries.count);
  digests_.resize(tries.count * set_->n);
  sphincs_plus::CountedNode(*suite_, key_, value(tries.first))
      .digests(counter_of(tries.first), tries.count, digests_.data());
  return packed(digests_.data(), set_->n);
}

std::optional<std::uint64_t> MadeUpBottom::first_signable(Range tries, std::span<const unsigned> lowest) {
  // Batches are aligned, so that none spans two last nodes under WOTS+C.
  constexpr std::uint64_t batch = TryValues::batch_size;
  for (std::uint64_t first = tries.first; first < tries.end();) {
    const std::uint64_t count = std::min(batch - first % batch, tries.end() - first);
    const Rows tried = words({first, count});
    for (std::size_t i = 0; i < count; ++i) {
      if (is_signable(*set_, lowest, tried[i])) return first + i;
    }
    first += count;
  }
  return std::nullopt;
}

Bytes MadeUpBottom::bytes(std::uint64_t number) {
  std::ranges::copy(last_node(number), &bytes_[last_node_offset_]);
  return bytes_;
}

void MadeUpBottom::sign(std::uint64_t number, std::span<const unsigned> lowest, ByteSpan layer) {
  if (!is_signable(*set_, lowest, words({number, 1})[0])) throw_damaged_record();
  const ByteSpan trailer = layer.last(set_->trailer_bytes());
  store_big_endian(counter_of(number), trailer.data(), trailer.size());
  const sphincs_plus::Digits digits = set_->encoding().decode(*suite_, key_, value(number), trailer).value();
  advance_wots(*suite_, key_, lowest, digits, layer.first(set_->wots_bytes()));
}

}  // namespace forsmith
