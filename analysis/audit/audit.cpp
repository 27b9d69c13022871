#include "analysis/audit/audit.hpp"

#include <fmt/format.h>

#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <variant>

#include "analysis/cost/replay.hpp"
#include "analysis/margin.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

/// A sound signer gives a false warning of each kind at most this often.
constexpr double false_alarm = 1e-5;

/// An entry, or what is wrong with the record.
using Checked = std::variant<Exposure::Entry, std::string>;

/// Enough to keep every thread busy, in little memory.
std::vector<Line> next_batch(CaptureReader& reader) {
  const std::size_t most_records = 128 * thread_count();
  const std::size_t most_bytes = most_records << 15U;
  std::vector<Line> batch;
  for (std::size_t bytes = 0; batch.size() < most_records && bytes < most_bytes; bytes += batch.back().text.size()) {
    std::optional<Line> record = reader.next();
    if (!record) break;
    batch.push_back(std::move(*record));
  }
  return batch;
}

/// That a Poisson count with this mean is at least `count`. It is above the binomial's, so warnings err towards
/// silence.
double chance_of_at_least(std::uint64_t count, double mean) {
  if (static_cast<double>(count) <= mean) return 1;
  return mean <= 0 ? 0 : boost::math::gamma_p(static_cast<double>(count), mean);
}

std::vector<std::string> anomalies(const Audit& result, const FewTimeShape& shape) {
  const auto signatures = static_cast<double>(result.signatures);
  const double instances = std::exp2(shape.h);
  const double r_values = std::exp2(8.0 * static_cast<double>(std::min<std::size_t>(shape.r_bytes, 8)));
  std::vector<std::string> warnings;
  if (result.signatures == 0) {
    warnings.emplace_back("no signature verifies: check the scheme, the public key, --prehash and --encoding");
  }
  if (chance_of_at_least(result.repeated_r, signatures * (signatures - 1) / 2 / r_values) < false_alarm) {
    warnings.push_back(fmt::format(
        "repeated R: {} signatures share their R with another, which chance does not explain", result.repeated_r));
  }
  // Under a patch, signatures on one message rightly share their instance.
  if (shape.is_patched) return warnings;
  const double mean_uses = signatures / instances;
  const double expected_shared =
      mean_uses < 1e-6 ? signatures * mean_uses / 2 : signatures - result.expected_instances_used;
  if (result.most_uses > 1 && instances * chance_of_at_least(result.most_uses, mean_uses) < false_alarm) {
    warnings.push_back(
        fmt::format("crowded instances: one was used {} times, where {:.3g} is the mean", result.most_uses, mean_uses));
  } else if (mean_uses < 1
                 ? chance_of_at_least(result.signatures - result.instances_used, expected_shared) < false_alarm
                 : chance_of_at_least(static_cast<std::uint64_t>(instances) - result.instances_used,
                                      instances - result.expected_instances_used) < false_alarm) {
    warnings.push_back(fmt::format("crowded instances: only {} were used, where chance gives {:.0f}",
                                   result.instances_used, result.expected_instances_used));
  }
  return warnings;
}

void compare_with_chance(const Scheme& scheme, Audit& result) {
  const Margin margin(scheme);
  const FewTimeShape& shape = *margin.shape();
  const auto signatures = static_cast<double>(result.signatures);
  const double instances = std::exp2(shape.h);
  result.security_bits =
      std::min({margin.level(), result.subset_bits, result.wots_reuse_bits.value_or(margin.level())});
  result.expected_instances_used = -instances * std::expm1(signatures * std::log1p(-1 / instances));
  if (result.signatures == 0) {
    result.expected_subset_bits = result.subset_bits;
  } else if (shape.is_patched) {
    result.expected_subset_bits = shape.k * shape.a;
    result.security_bits = std::min(
        result.security_bits, replay_bits(dynamic_cast<const sphincs_plus::SphincsPlus&>(scheme).set(), signatures));
  } else {
    result.expected_subset_bits = margin.subset_bits(signatures);
  }
  result.warnings = anomalies(result, shape);
}

}  // namespace

Audit audit(const Scheme& scheme, ByteView public_key, const AuditOptions& options) {
  Exposure exposure(scheme, public_key);
  const Bytes prehash_oid = options.prehash ? options.prehash->oid() : Bytes();
  // A scheme that has no pre-hash form says so here, once, and not for each record.
  static_cast<void>(scheme.verify(public_key, {}, {}, {.prehash_oid = prehash_oid}));
  CaptureReader reader(options.capture, options.encoding);
  const auto check = [&](const Line& line) -> Checked {
    try {
      CapturedSignature record = reader.decode(line);
      if (options.prehash) record.message = options.prehash->digest(record.message);
      const Framing framing{std::move(record.context), prehash_oid};
      if (scheme.verify(public_key, record.message, record.signature, framing))
        return exposure.read(record.message, framing, record.signature);
      if (record.signature.size() == scheme.sizes().signature) return "its signature does not verify";
      return fmt::format("its signature has {} bytes, not {}", record.signature.size(), scheme.sizes().signature);
    } catch (const InputError& fault) {
      return fault.what();
    }
  };

  std::uint64_t records = 0;
  std::uint64_t invalid = 0;
  for (std::vector<Line> batch; !(batch = next_batch(reader)).empty();) {
    std::vector<Checked> checked(batch.size());
    parallel_for(batch.size(), [&](std::size_t i) { checked[i] = check(batch[i]); });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (const auto* const entry = std::get_if<Exposure::Entry>(&checked[i])) {
        exposure.add(*entry);
        continue;
      }
      ++invalid;
      if (options.bad_record) options.bad_record(batch[i].number, std::get<std::string>(checked[i]));
    }
    records += batch.size();
    if (options.progress) options.progress(records);
  }
  if (records == 0) throw InputError(fmt::format("the capture {} holds no records", quoted_path(options.capture)));
  Audit result{exposure.report(options.most_instances), invalid};
  compare_with_chance(scheme, result);
  return result;
}

}  // namespace forsmith
