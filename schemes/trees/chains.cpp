#include "schemes/trees/chains.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace forsmith {

void advance_longest_first(std::span<const unsigned> steps, OutRows nodes, const SortedChains& advance) {
  if (steps.empty()) return;
  // A counting sort: lengths are small, and a comparison sort would mispredict half its branches.
  const unsigned longest = std::ranges::max(steps);
  std::vector<std::uint32_t> places(longest + 2);
  for (const unsigned length : steps) ++places[longest - length + 1];
  std::partial_sum(places.begin(), places.end(), places.begin());

  std::vector<std::uint32_t> order(steps.size());
  std::vector<unsigned> sorted_steps(steps.size());
  Bytes sorted_nodes(steps.size() * nodes.bytes);
  const OutRows sorted = packed_out(sorted_nodes.data(), nodes.bytes);
  for (std::uint32_t chain = 0; chain < steps.size(); ++chain) {
    const std::uint32_t place = places[longest - steps[chain]]++;
    order[place] = chain;
    sorted_steps[place] = steps[chain];
    std::copy_n(nodes[chain], nodes.bytes, sorted[place]);
  }
  advance(order, sorted_steps, sorted.data);
  for (std::size_t place = 0; place < order.size(); ++place)
    std::copy_n(sorted[place], nodes.bytes, nodes[order[place]]);
}

}  // namespace forsmith
