#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/capture/issued.hpp"

namespace forsmith {

/// The flaws of a signer that its signatures can show. docs/audit.md describes each.
enum class FindingKind : std::uint8_t {
  shared_secrets,
  wots_reuse,
  repeated_r,
  public_r,
  crowded_instances,
  invalid_signatures,
  /// Only chosen messages show this one, so an audit never tests it.
  message_ignored,
};

/// What a report says of one kind of finding.
struct FindingWords {
  /// `shared-secrets`, and so on.
  std::string_view name;
  std::string_view likely_cause;
  std::string_view mend;
};
[[nodiscard]] FindingWords words_for(FindingKind kind);

/// One case of a flaw.
struct FindingEvidence {
  std::vector<Origin> records{};
  /// What they show, with the addresses.
  std::string text{};
};

struct Finding {
  /// A finding lists at most so many cases.
  static constexpr std::size_t most_evidence = 5;

  FindingKind kind{};
  std::string summary{};
  /// The number of cases, including those that `evidence` leaves out.
  std::uint64_t count = 0;
  std::vector<FindingEvidence> evidence{};
  /// What the flaw leaves: -log2 of the chance of one try. Where no attack is modelled, it is a lower bound.
  /// It is NaN if the scheme is not known.
  double bits = 0;
  /// The attack that takes 2^bits tries, or nothing if `bits` is only a lower bound.
  std::string attack{};

  [[nodiscard]] bool wants_evidence() const { return evidence.size() < most_evidence; }
};

/// A test that the input does not allow. It has not passed.
struct UntestedFlaw {
  FindingKind kind{};
  std::string reason{};
};

/// What the tests of a signer came to. A kind that is in neither list was tested and not found.
struct SignerFindings {
  /// At most one of each kind, fewest bits first.
  std::vector<Finding> findings{};
  std::vector<UntestedFlaw> not_tested{};
  /// One sentence for each test that saw only part of the input.
  std::vector<std::string> sampled{};

  /// Null if there is none of this kind.
  [[nodiscard]] const Finding* find(FindingKind kind) const;
};

}  // namespace forsmith
