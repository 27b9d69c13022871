#pragma once

#include <cstdint>
#include <string_view>

#include "analysis/audit/exposure.hpp"
#include "analysis/audit/finding.hpp"
#include "analysis/audit/traces.hpp"

namespace forsmith {

// The tests of R, and of the instances that it leads to.

/// The test for `public-r`.
class PublicRTest {
 public:
  struct Outcome {
    /// How many values R was compared with.
    std::size_t candidates = 0;
    /// The name of the publicly known PRF key that gives R, such as `PK.seed`. Empty if none does.
    std::string_view key{};
  };

  explicit PublicRTest(const Anatomy& anatomy) : anatomy_(&anatomy) {}

  /// Safe from any thread.
  [[nodiscard]] Outcome examine(const IssuedSignature& issued) const;
  void add(const Origin& origin, const Outcome& outcome);
  void report(SignerFindings& result) const;

 private:
  const Anatomy* anatomy_;
  double candidates_ = 0;
  Finding finding_{.kind = FindingKind::public_r};
};

void test_repeated_r(const Traces& traces, const ExposureReport& exposure, SignerFindings& result);
void test_crowded_instances(const Traces& traces, const ExposureReport& exposure, SignerFindings& result);

}  // namespace forsmith
