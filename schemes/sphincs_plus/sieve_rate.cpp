#include "schemes/sphincs_plus/sieve_rate.hpp"

#include <atomic>

#include "schemes/catalogue.hpp"
#include "schemes/sphincs_plus/sieves.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/clock.hpp"
#include "support/parallel.hpp"

namespace forsmith::sphincs_plus {
namespace {

double candidates_per_second(const SievePlan& plan, const Engine& engine, std::chrono::duration<double> duration) {
  const bool is_device = engine.name() != "cpu";
  std::atomic<std::uint64_t> next = 0;
  const auto sift_for = [&](std::chrono::duration<double> time) {
    const auto began = Clock::now();
    const std::uint64_t before = next;
    parallel_for(is_device ? 1 : thread_count(), [&](std::size_t /*thread*/) {
      for (std::uint64_t count = 1U << 16U; Clock::now() - began < time;) {
        const auto launched = Clock::now();
        engine.sift(plan, next.fetch_add(count) % (SievePlan::numbers / 2), count, [](auto /*hits*/) { return true; });
        if (Clock::now() - launched < duration / 16) count = std::min(2 * count, SievePlan::numbers / 2);
      }
    });
    return static_cast<double>(next - before) / std::chrono::duration<double>(Clock::now() - began).count();
  };
  // A driver compiles on the first launch, and may do so again for the first long one.
  for (int warm_ups = is_device ? 3 : 0; warm_ups > 0; --warm_ups) sift_for(duration / 3);
  return sift_for(duration);
}

}  // namespace

std::optional<SieveRates> measure_sieves(std::string_view spec, Backend backend, const Engine& engine,
                                         std::chrono::duration<double> each) {
  const auto made = make_scheme(spec, backend);
  const auto* const scheme = dynamic_cast<const SphincsPlus*>(made.get());
  if (scheme == nullptr) return std::nullopt;
  const PublicKey key = scheme->read_public_key(random_bytes(scheme->sizes().public_key));
  const Bytes secret = random_bytes(scheme->set().n);
  const InstanceFilter first_instance{.mask = ~std::uint64_t{0}};
  const auto queries = query_sieve(key, secret, secret, scheme->frame(Bytes(1)).bytes(), first_instance);
  const auto tries = try_sieve(key, secret, scheme->frame(as_bytes("forgery 1")).bytes(), first_instance);
  if (!queries || !tries) return std::nullopt;

  const bool is_device = engine.name() != "cpu";
  const std::uint64_t before = engine.sifted_on_device();
  engine.sift(*queries, 0, 1, [](auto /*hits*/) { return true; });
  if (is_device && engine.sifted_on_device() == before) return std::nullopt;
  SieveRates rates{candidates_per_second(*queries, engine, each), candidates_per_second(*tries, engine, each)};
  rates.calls = rates.tries * static_cast<double>(tries->steps.size());
  return engine.failure().empty() ? std::optional(rates) : std::nullopt;
}

}  // namespace forsmith::sphincs_plus
