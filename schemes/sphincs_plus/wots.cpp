#include "schemes/sphincs_plus/wots.hpp"

#include <algorithm>

#include "schemes/trees/chains.hpp"
#include "support/parallel.hpp"

namespace forsmith::sphincs_plus {
namespace {

/// Enough for the chains of so many keys to fill any kernel exactly, and few enough to stay in the cache.
constexpr std::size_t keys_per_batch = 16;

/// Writes the secret start of every chain, and returns the addresses of their first steps.
std::vector<Address> start_chains(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys,
                                  std::uint8_t* nodes) {
  const unsigned chains = suite.parameters().chains();
  std::vector<Address> addresses;
  addresses.reserve(keys.size() * chains);
  for (const Position& key : keys) {
    for (unsigned chain = 0; chain < chains; ++chain) addresses.emplace_back(Address::Type::wots_prf, key, chain);
  }
  suite.prf(addresses, sk_seed, nodes);
  for (Address& address : addresses) address.set_type(Address::Type::wots_hash);
  return addresses;
}

void compress_chain_ends(const HashSuite& suite, std::span<const Position> keys, const std::uint8_t* ends,
                         std::uint8_t* out) {
  std::vector<Address> addresses;
  addresses.reserve(keys.size());
  for (const Position& key : keys) addresses.emplace_back(Address::Type::wots_public_key, key);
  suite.hash(addresses, packed(ends, suite.parameters().wots_bytes()), out);
}

}  // namespace

void advance_wots(const HashSuite& suite, const Position& key, std::span<const unsigned> from,
                  std::span<const unsigned> to, ByteSpan nodes) {
  std::vector<unsigned> steps(from.size());
  std::ranges::transform(to, from, steps.begin(), std::minus());
  advance_longest_first(
      steps, packed_out(nodes.data(), suite.parameters().n),
      [&](std::span<const std::uint32_t> order, std::span<const unsigned> sorted, std::uint8_t* starts) {
        std::vector<Address> addresses;
        addresses.reserve(order.size());
        for (const std::uint32_t chain : order) {
          addresses.emplace_back(Address::Type::wots_hash, key, chain, from[chain]);
        }
        suite.chains(addresses, sorted, starts);
      });
}

void wots_public_keys(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys, ByteSpan out) {
  const Parameters& parameters = suite.parameters();
  Bytes nodes(keys_per_batch * parameters.wots_bytes());
  const std::vector<unsigned> steps(keys_per_batch * parameters.chains(), parameters.w - 1);
  for (std::size_t first = 0; first < keys.size(); first += keys_per_batch) {
    const auto batch = keys.subspan(first, std::min(keys_per_batch, keys.size() - first));
    const std::vector<Address> addresses = start_chains(suite, sk_seed, batch, nodes.data());
    suite.chains(addresses, std::span(steps).first(addresses.size()), nodes.data());
    compress_chain_ends(suite, batch, nodes.data(), &out[first * parameters.n]);
  }
}

Bytes wots_public_key_from_signature(const HashSuite& suite, const Position& key, ByteView nodes,
                                     const Digits& digits) {
  Bytes ends = to_bytes(nodes);
  advance_wots(suite, key, digits, Digits(digits.size(), suite.parameters().w - 1), ends);
  Bytes public_key(suite.parameters().n);
  compress_chain_ends(suite, {&key, 1}, ends.data(), public_key.data());
  return public_key;
}

WotsKeys::WotsKeys(const HashSuite& suite, ByteView sk_seed, std::span<const Position> keys)
    : parameters_(&suite.parameters()),
      step_bytes_(keys.size() * parameters_->wots_bytes()),
      nodes_(parameters_->w * step_bytes_),
      public_keys_(keys.size() * parameters_->n) {
  const std::size_t keys_per_task = divide_up(keys.size(), thread_count());
  parallel_for(divide_up(keys.size(), keys_per_task), [&](std::size_t task) {
    const std::size_t first = task * keys_per_task;
    const auto batch = keys.subspan(first, std::min(keys_per_task, keys.size() - first));
    const OutRows steps = packed_out(nodes_.data() + first * parameters_->wots_bytes(), step_bytes_);
    std::vector<Address> addresses = start_chains(suite, sk_seed, batch, steps[0]);
    for (unsigned step = 1; step < parameters_->w; ++step) {
      suite.hash(addresses, packed(steps[step - 1], parameters_->n), steps[step]);
      for (Address& address : addresses) address.next_step();
    }
    compress_chain_ends(suite, batch, steps[parameters_->w - 1], public_keys_.data() + first * parameters_->n);
  });
}

ByteView WotsKeys::public_key(std::size_t key) const {
  return ByteView(public_keys_).subspan(key * parameters_->n, parameters_->n);
}

void WotsKeys::reveal(std::size_t key, const Digits& digits, ByteSpan out) const {
  const std::size_t n = parameters_->n;
  const Rows steps = packed(nodes_.data() + key * parameters_->wots_bytes(), step_bytes_);
  for (std::size_t chain = 0; chain < digits.size(); ++chain) {
    std::copy_n(steps[digits[chain]] + chain * n, n, &out[chain * n]);
  }
}

}  // namespace forsmith::sphincs_plus
