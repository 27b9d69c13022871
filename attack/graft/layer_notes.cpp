#include "attack/graft/layer_notes.hpp"

#include <algorithm>

#include "analysis/flaws/campaign_models.hpp"
#include "attack/core/sphincs_plus/noted_instance.hpp"
#include "schemes/sphincs_plus/hypertree.hpp"
#include "schemes/sphincs_plus/one_time_encoding.hpp"

namespace forsmith {

LayerNotes::LayerNotes(const sphincs_plus::SphincsPlus& scheme, const sphincs_plus::PublicKey& key)
    : scheme_(&scheme), key_(&key), first_layer_(lowest_grafted_layer(scheme.set())) {}

bool LayerNotes::write(const Answer& answer, ByteSpan note) const {
  const sphincs_plus::Parameters& set = scheme_->set();
  if (answer.signature.size() != set.signature_bytes()) return false;
  auto [key, node] = scheme_->open_fors(*key_, scheme_->frame(answer.message, answer.framing), answer.signature);
  if (node.empty()) return false;

  std::uint8_t* const is_valid = write_instance(key, note.data());
  std::uint8_t* digits = is_valid + 1;
  for (; key.layer < set.d && !node.empty(); key = key.above(set.subtree_height())) {
    const ByteView layer =
        answer.signature.subspan(set.hypertree_offset() + key.layer * set.layer_bytes(), set.layer_bytes());
    if (key.layer >= first_layer_) {
      const auto word = set.encoding().decode(*key_->suite, key, node, layer.last(set.trailer_bytes()));
      for (const unsigned digit : word.value_or(sphincs_plus::Digits())) *digits++ = static_cast<std::uint8_t>(digit);
    }
    node = subtree_root_from_signature(*key_->suite, key, node, layer);
  }
  *is_valid = node == key_->root ? 1 : 0;
  const std::size_t kept = (set.d - first_layer_) * set.layer_bytes();
  std::ranges::copy(answer.signature.last(kept), note.last(kept).begin());
  return true;
}

void LayerNotes::for_each_layer(ByteView note, const Visit& visit) const {
  const sphincs_plus::Parameters& set = scheme_->set();
  FieldReader fields(note);
  sphincs_plus::Position key = read_instance(fields);
  const bool is_valid = fields.number(1, 2) == 1;
  for (; key.layer < set.d; key = key.above(set.subtree_height())) {
    if (key.layer < first_layer_) continue;
    const ByteView digits = fields.bytes(set.chains());
    if (std::ranges::max(digits) >= set.w) throw_damaged_record();
    visit(key, layers_from(note, key.layer).first(set.wots_bytes()), is_valid ? digits : ByteView());
  }
}

ByteView LayerNotes::layers_from(ByteView note, unsigned layer) const {
  return note.last((scheme_->set().d - layer) * scheme_->set().layer_bytes());
}

}  // namespace forsmith
