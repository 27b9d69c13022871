#pragma once

#include <cstdint>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/audit/auditor.hpp"
#include "analysis/sphincs_plus/secret_key_tests.hpp"
#include "oracle/signers/probe.hpp"

namespace forsmith::oracle {

struct CheckedSigner {
  Bytes public_key;
  /// It may use FIPS 205's internal interface, and may throw BudgetSpent.
  SignBytes sign;
  /// Allows further tests, for a signer that takes its key from us.
  std::optional<KeyedSigner> keyed{};
};

struct CheckOptions {
  static constexpr std::uint64_t usual_signatures = 1000;
  static constexpr std::uint64_t most_usual_signatures = 32'000;
  static constexpr double usual_seconds = 50;

  /// The most signatures to ask for. By default `usual_signatures`, and more, up to `most_usual_signatures`, for a set
  /// that needs them to show shared secrets.
  std::optional<std::uint64_t> signatures{};
  /// After this long, only the few long messages are still signed. The default is `usual_seconds`, or no limit if
  /// `signatures` is given.
  std::optional<double> max_seconds{};
  /// Gets each signature with the message for which it should verify under the default framing.
  std::function<void(ByteView message, ByteView signature)> keep{};
  std::function<void(std::uint64_t done, std::uint64_t planned)> progress{};
  /// Makes the check throw Interrupted.
  std::stop_token stop{};
};

enum class TestResult : std::uint8_t { passed, failed, not_tested };

/// `passed`, `failed` or `not tested`.
[[nodiscard]] std::string_view result_name(TestResult result);

struct SignerTest {
  FindingKind kind{};
  TestResult result = TestResult::not_tested;
  /// What was found, why the test could not run, or that its pass has limits.
  std::string detail{};
};

struct CheckReport {
  /// Of all the signatures, with the findings of the chosen messages added.
  Audit audit{};
  /// One for each kind of finding.
  std::vector<SignerTest> tests{};
  /// What could have escaped the tests that passed, in sentences.
  std::vector<std::string> limits{};
  std::uint64_t signatures = 0;
  /// Whether one message got two values of R. Nothing if no message was signed twice.
  std::optional<bool> hedged{};
  /// The signer has FIPS 205's internal interface.
  bool internal = false;
  Bytes public_key{};

  [[nodiscard]] bool has_failure() const { return !audit.findings.empty(); }
};

/// Has the signer sign messages of our choice, and tests the signatures for each flaw. They count against the key like
/// any others. Throws InputError for a scheme without few-time keys, and passes on the signer's own errors.
[[nodiscard]] CheckReport check_signer(const Scheme& scheme, const CheckedSigner& signer,
                                       const CheckOptions& options = {});

/// The fields that docs/check.md lists, but for `forge_command`.
[[nodiscard]] nlohmann::ordered_json to_json_object(const CheckReport& report, const Scheme& scheme);

}  // namespace forsmith::oracle
