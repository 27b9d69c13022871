#include "experiments/scheme_speed.hpp"

#include <fmt/format.h>

#include <chrono>
#include <limits>

#include "schemes/hashes/row_hash.hpp"
#include "schemes/hashes/shake.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

/// Gives the threads back also when a measurement is interrupted.
class OnOneThread {
 public:
  OnOneThread() { set_thread_count(1); }
  OnOneThread(const OnOneThread&) = delete;
  OnOneThread& operator=(const OnOneThread&) = delete;
  ~OnOneThread() { set_thread_count(threads_); }

 private:
  unsigned threads_ = thread_count();
};

template <class Work>
auto keeping_least_time(double& least_seconds, const Work& work) {
  const auto began = std::chrono::steady_clock::now();
  auto result = work();
  least_seconds =
      std::min(least_seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  return result;
}

}  // namespace

std::vector<SchemeSpeed> measure_speeds(std::span<const Scheme* const> schemes, ByteView seed, std::size_t samples) {
  return measure_speeds(schemes, seed, samples, std::numeric_limits<double>::infinity());
}

std::vector<SchemeSpeed> measure_speeds(std::span<const Scheme* const> schemes, ByteView seed, std::size_t samples,
                                        double max_seconds) {
  const auto start = std::chrono::steady_clock::now();
  const auto has_time = [&] {
    return std::chrono::steady_clock::now() - start < std::chrono::duration<double>(max_seconds);
  };
  constexpr double unmeasured = std::numeric_limits<double>::infinity();
  const OnOneThread one_thread;
  std::vector<SchemeSpeed> speeds(schemes.size(), {unmeasured, unmeasured, unmeasured});
  std::size_t sample = 0;
  for (; sample < samples && (sample == 0 || has_time()); ++sample) {
    const Bytes message = to_bytes(fmt::format("message {:24}", sample));
    for (std::size_t i = 0; i < schemes.size(); ++i) {
      const Scheme& scheme = *schemes[i];
      SchemeSpeed& speed = speeds[i];
      const Bytes key_seed = RowHash(shake256()).digest({seed, message}, scheme.sizes().seed);
      const KeyPair keys = keeping_least_time(speed.keygen_seconds, [&] { return scheme.generate(key_seed); });
      const Bytes signature =
          keeping_least_time(speed.sign_seconds, [&] { return scheme.signer(keys.secret_key)->sign(message); });
      if (!keeping_least_time(speed.verify_seconds,
                              [&] { return scheme.verify(keys.public_key, message, signature); })) {
        throw EnvironmentError(fmt::format("{} rejected its own signature", scheme.name()));
      }
      speed.mean_signature_bytes += static_cast<double>(signature.size());
    }
  }
  for (SchemeSpeed& speed : speeds) speed.mean_signature_bytes /= static_cast<double>(std::max<std::size_t>(sample, 1));
  return speeds;
}

}  // namespace forsmith
