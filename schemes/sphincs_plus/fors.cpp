#include "schemes/sphincs_plus/fors.hpp"

#include <numeric>
#include <vector>

#include "schemes/trees/forest.hpp"

namespace forsmith::sphincs_plus {
namespace {

std::vector<Address> fors_addresses(Address::Type type, const Position& instance, unsigned level,
                                    std::span<const std::uint64_t> numbers) {
  std::vector<Address> addresses(numbers.size(), Address(type, instance));
  // An address has 32 bits for the number, as in the standard; only a forest of over 2^32 leaves wraps.
  for (std::size_t i = 0; i < numbers.size(); ++i) addresses[i].set(level, static_cast<std::uint32_t>(numbers[i]));
  return addresses;
}

std::vector<std::uint64_t> fors_leaf_numbers(unsigned a, std::span<const std::uint32_t> leaves) {
  std::vector<std::uint64_t> numbers(leaves.size());
  for (std::size_t tree = 0; tree < leaves.size(); ++tree) numbers[tree] = (tree << a) + leaves[tree];
  return numbers;
}

MakeParents fors_parents(const HashSuite& suite, const Position& instance) {
  return [&](unsigned level, std::span<const std::uint64_t> numbers, const std::uint8_t* children, std::uint8_t* out) {
    suite.hash(fors_addresses(Address::Type::fors_tree, instance, level, numbers),
               packed(children, std::size_t{2} * suite.parameters().n), out);
  };
}

}  // namespace

Bytes fors_sign(const HashSuite& suite, ByteView sk_seed, const Position& instance,
                std::span<const std::uint32_t> leaves, std::uint8_t* out) {
  const Parameters& parameters = suite.parameters();
  const std::size_t n = parameters.n;
  const OutRows signatures = packed_out(out, parameters.fors_tree_bytes());
  const auto make_leaves = [&](std::uint64_t first, std::size_t count, std::uint8_t* nodes) {
    std::vector<std::uint64_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    std::vector<Address> addresses = fors_addresses(Address::Type::fors_prf, instance, 0, numbers);
    suite.prf(addresses, sk_seed, nodes);
    for (std::uint64_t tree = first >> parameters.a; tree <= numbers.back() >> parameters.a; ++tree) {
      const std::uint64_t revealed = (tree << parameters.a) + leaves[tree] - first;
      if (revealed < count) std::copy_n(nodes + revealed * n, n, signatures[tree]);
    }
    for (Address& address : addresses) address.set_type(Address::Type::fors_tree);
    suite.hash(addresses, packed(nodes, n), nodes);
  };
  Bytes roots(leaves.size() * n);
  build_forest({{n, parameters.a, leaves.size()}, 2, make_leaves, fors_parents(suite, instance)},
               {leaves, signatures.part(n, parameters.a * n)}, roots.data());
  return roots;
}

Bytes fors_nodes(const HashSuite& suite, const Position& instance, std::span<const std::uint32_t> leaves,
                 const std::uint8_t* signature, unsigned levels) {
  const Parameters& parameters = suite.parameters();
  const std::size_t n = parameters.n;
  const Rows signatures = packed(signature, parameters.fors_tree_bytes());
  const std::vector<std::uint64_t> numbers = fors_leaf_numbers(parameters.a, leaves);
  Bytes nodes(leaves.size() * n);
  suite.hash(fors_addresses(Address::Type::fors_tree, instance, 0, numbers), signatures.part(0, n), nodes.data());
  climb_paths(n, levels, fors_parents(suite, instance), numbers, signatures.part(n, levels * n), nodes.data());
  return nodes;
}

void fors_path_from_secrets(const HashSuite& suite, const Position& instance, unsigned tree, std::uint32_t leaf,
                            unsigned levels, ByteView secrets, std::uint8_t* path) {
  const std::size_t n = suite.parameters().n;
  // The subtree is built as a forest of its own, whose node numbers start at 0 on each level.
  const std::uint64_t subtree = ((std::uint64_t{tree} << suite.parameters().a) + leaf) >> levels;
  const auto make_leaves = [&](std::uint64_t first, std::size_t count, std::uint8_t* nodes) {
    std::vector<std::uint64_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), (subtree << levels) + first);
    suite.hash(fors_addresses(Address::Type::fors_tree, instance, 0, numbers), packed(&secrets[first * n], n), nodes);
  };
  const auto make_parents = [&](unsigned level, std::span<const std::uint64_t> within, const std::uint8_t* children,
                                std::uint8_t* out) {
    std::vector<std::uint64_t> numbers(within.begin(), within.end());
    for (std::uint64_t& number : numbers) number += subtree << (levels - level);
    fors_parents(suite, instance)(level, numbers, children, out);
  };
  const auto opened = static_cast<std::uint32_t>(leaf & low_mask(levels));
  Bytes root(n);
  build_forest({{n, levels, 1}, 1, make_leaves, make_parents}, {{&opened, 1}, packed_out(path, levels * n)},
               root.data());
}

Bytes fors_public_key(const HashSuite& suite, const Position& instance, ByteView roots) {
  const Parameters& parameters = suite.parameters();
  const Address address(Address::Type::fors_roots, instance);
  Bytes key(parameters.n);
  suite.hash({&address, 1}, packed(roots.data(), std::size_t{parameters.k} * parameters.n), key.data());
  return key;
}

}  // namespace forsmith::sphincs_plus
