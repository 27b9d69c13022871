#include "analysis/audit/invalid.hpp"

#include <fmt/format.h>

namespace forsmith {
namespace {

enum class LayerMatch : std::uint8_t { no_valid_signature, same, other_path, other_chains };

LayerMatch compare_layer(const Traces& traces, std::uint32_t invalid, unsigned layer) {
  const sphincs_plus::Position key = traces.key(invalid, layer);
  const Trace::Layer& own = traces[invalid].layers[layer];
  LayerMatch match = LayerMatch::no_valid_signature;
  for (std::uint32_t number = 0; number < traces.size(); ++number) {
    if (!traces[number].parts.is_valid || traces.key(number, layer) != key) continue;
    const Trace::Layer& valid = traces[number].layers[layer];
    if (valid == own) return LayerMatch::same;
    if (match != LayerMatch::other_path)
      match = valid.chains == own.chains ? LayerMatch::other_path : LayerMatch::other_chains;
  }
  return match;
}

std::string where_it_goes_wrong(const Traces& traces, std::uint32_t invalid) {
  const unsigned layers = traces.anatomy().hypertree().layers;
  for (unsigned layer = layers; layer-- > 0;) {
    const LayerMatch match = compare_layer(traces, invalid, layer);
    if (match == LayerMatch::same) continue;
    const bool is_top = layer + 1 == layers;
    const std::string agreement = is_top ? "" : fmt::format("it equals valid signatures from layer {} up; ", layer + 1);
    if (match == LayerMatch::no_valid_signature) {
      return is_top ? "no valid signature uses any of its keys, so it cannot be compared"
                    : fmt::format("{}the fault is lower down, where no valid signature uses its keys", agreement);
    }
    const std::string key = key_text(traces.key(invalid, layer));
    if (match == LayerMatch::other_path) return fmt::format("{}its path differs at {}", agreement, key);
    return fmt::format("{}its chain nodes differ at {}, so the fault is there or just below{}", agreement, key,
                       is_top ? ", or the message, the context or the public key is another" : "");
  }
  return "its hypertree part equals that of valid signatures, so the fault is in the few-time part or in a counter";
}

}  // namespace

std::vector<FindingEvidence> locate_faults(const Traces& traces) {
  std::vector<FindingEvidence> evidence;
  for (std::uint32_t number = 0; number < traces.size() && evidence.size() < Finding::most_evidence; ++number) {
    if (!traces[number].parts.is_valid)
      evidence.push_back({{traces.origin(number)}, where_it_goes_wrong(traces, number)});
  }
  return evidence;
}

}  // namespace forsmith
