#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/audit/exposure.hpp"
#include "analysis/audit/finding.hpp"

namespace forsmith {

struct AuditSettings {
  /// The memory that the tests of the signer may use. Past it they take a sample, and the result says so.
  std::uint64_t memory_bytes = std::uint64_t{1} << 30U;
  /// How many of the most revealed instances to list.
  std::size_t most_instances = 10;
  /// The bits that `signatures_left` keeps. The default is the scheme's own level.
  std::optional<double> level{};
};

struct Audit : ExposureReport, SignerFindings {
  /// Records that could not be read, or whose signature does not verify.
  std::uint64_t invalid = 0;
  /// The least of the bounds that these very signatures leave, and of the findings' bits. 0 unless `has_figure()`.
  double security_bits = 0;
  /// What `subset_bits` and `instances_used` should be after as many signatures by a sound signer.
  double expected_subset_bits = 0;
  double expected_instances_used = 0;
  /// What the reader should know beside the figures. It repeats the findings `repeated-r` and `crowded-instances`.
  std::vector<std::string> warnings{};
  double quantum_bits = 0;
  /// The name of the bound or finding that gives `security_bits`.
  std::string limited_by{};
  double level = 0;
  /// How many more signatures keep the key at `level`; it may be infinite. Nothing if the signer is flawed, since the
  /// bounds then do not predict what it will leak.
  std::optional<double> signatures_left{};

  /// Without a valid signature, nothing shows that the scheme and the key are the right ones.
  [[nodiscard]] bool has_figure() const { return signatures > 0; }
  [[nodiscard]] bool meets(double required_bits) const { return has_figure() && security_bits >= required_bits; }
};

/// Takes the signatures of one key, one at a time, and reports what they give away and what flaws they show.
class Auditor {
 public:
  /// What the slow work on one signature came to.
  struct Examined {
    bool is_valid = false;
    /// Adds the signature to the audit. Call these one at a time.
    std::function<void()> add;
  };

  /// The scheme must outlive the auditor. Throws InputError if it has no few-time keys.
  Auditor(const Scheme& scheme, ByteView public_key, const AuditSettings& settings = {});
  Auditor(const Auditor&) = delete;
  Auditor(Auditor&&) = delete;
  Auditor& operator=(const Auditor&) = delete;
  Auditor& operator=(Auditor&&) = delete;
  ~Auditor();

  /// Verifies the signature itself, whatever `issued.is_valid` says. Safe from any thread.
  [[nodiscard]] Examined examine(const IssuedSignature& issued);
  /// Examines the signature and adds it. Returns whether the signature is valid.
  bool add(const IssuedSignature& issued);
  /// Counts records that could not be read. The key may have signed them, so they lessen `signatures_left`.
  void add_unreadable(std::uint64_t records);
  /// More signatures may be added afterwards.
  [[nodiscard]] Audit report();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace forsmith
