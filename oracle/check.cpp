#include "oracle/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "analysis/audit/anatomy.hpp"
#include "analysis/audit/json.hpp"
#include "oracle/ledger.hpp"
#include "support/clock.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/work_watch.hpp"

namespace forsmith::oracle {
namespace {

/// Each length gets two messages that differ only in their last byte. The longest is past a 16-bit length.
constexpr std::array<std::size_t, 3> paired_lengths = {100, 1100, 70'000};
/// One request in this many repeats the message before it, which shows whether the signer hedges.
constexpr std::uint64_t repeat_interval = 8;
/// This many valid signatures go to the tests that use the secret key.
constexpr std::size_t secret_key_samples = 32;

constexpr std::array all_finding_kinds = {
    FindingKind::shared_secrets,    FindingKind::wots_reuse,         FindingKind::repeated_r,     FindingKind::public_r,
    FindingKind::crowded_instances, FindingKind::invalid_signatures, FindingKind::message_ignored};

/// The lengths, below `size`, to which a signer might cut a message: every small one, and round ones above.
std::vector<std::size_t> likely_cuts(std::size_t size) {
  std::vector<std::size_t> cuts;
  for (std::size_t length = 0; length < size; ++length) {
    const bool is_round = (length + 3) % 1024 < 4 || length % 1000 == 0 || length == size % 65536;
    if (size <= paired_lengths[1] || is_round) cuts.push_back(length);
  }
  return cuts;
}

class SignerCheck {
 public:
  SignerCheck(const Scheme& scheme, const CheckedSigner& signer, const CheckOptions& options)
      : scheme_(&scheme),
        signer_(&signer),
        options_(&options),
        anatomy_(make_anatomy(scheme, signer.public_key)),
        auditor_(scheme, signer.public_key),
        planned_(options.signatures.value_or(CheckOptions::usual_signatures)) {}

  CheckReport run() {
    const WorkWatch watch({.stop = options_->stop});
    report_.public_key = signer_->public_key;
    try {
      ask_short_messages();
      // These come last, because a long line may put a signer's replies out of step.
      for (const std::size_t length : paired_lengths) {
        if (room() < 2 || !ask_pair(length)) break;
      }
    } catch (const BudgetSpent&) {
      if (report_.signatures == 0) throw;
      report_.limits.emplace_back("the signer's budget ran out");
    }
    report_.audit = auditor_.report();
    add_message_tests();
    if (signer_->keyed && report_.signatures < planned_) add_secret_key_tests();
    add_limits();
    std::ranges::stable_sort(report_.audit.findings, {}, &Finding::bits);
    for (const FindingKind kind : all_finding_kinds) report_.tests.push_back(test_of(kind));
    return std::move(report_);
  }

 private:
  struct Answer {
    Origin origin;
    Bytes signature;
    bool is_valid = false;
  };

  /// The signatures that may still be asked for, after the one that the tests with the secret key need.
  [[nodiscard]] std::uint64_t room() const {
    return planned_ - std::min(planned_, report_.signatures + (signer_->keyed && planned_ > 1 ? 1 : 0));
  }

  /// Short messages are printable, so that a signer that mishandles others still shows its other flaws. They are new
  /// in each run, so that no run repeats another's.
  void ask_short_messages() {
    const double seconds = options_->max_seconds.value_or(options_->signatures ? std::numeric_limits<double>::infinity()
                                                                               : CheckOptions::usual_seconds);
    const auto began = Clock::now();
    // The pairs take at most half of a small allowance.
    const std::uint64_t for_pairs = std::min<std::uint64_t>(2 * paired_lengths.size(), planned_ / 4 * 2);
    Bytes message;
    Answer answer;
    while (room() > for_pairs || extend_plan()) {
      if (report_.signatures % repeat_interval == 2) {
        note_repeat(answer, ask(message));
      } else {
        message = to_bytes(to_hex(random_bytes(12)));
        answer = ask(message);
      }
      if (room() > for_pairs && std::chrono::duration<double>(Clock::now() - began).count() >= seconds) {
        report_.limits.push_back(fmt::format("the time limit of {} ended the run early", format_seconds(seconds)));
        return;
      }
    }
  }

  /// Doubles the default number of signatures while no flaw has shown and there are too few to test for shared
  /// secrets. Returns whether it did.
  bool extend_plan() {
    if (options_->signatures || planned_ >= CheckOptions::most_usual_signatures) return false;
    const Audit so_far = auditor_.report();
    if (!so_far.findings.empty() ||
        std::ranges::count(so_far.not_tested, FindingKind::shared_secrets, &UntestedFlaw::kind) == 0) {
      return false;
    }
    planned_ *= 2;
    return true;
  }

  /// Until a signature verifies, it is not known which interface the signer has, and `message` goes to it as it is.
  Answer ask(const Bytes& message) {
    WorkWatch::check();
    IssuedSignature issued{.message = message, .signature = signer_->sign(habits_.input_for(message))};
    issued.origin.line = ++report_.signatures;
    if (!knows_interface_) {
      const std::optional<Framing> framing =
          recognise_framing(*scheme_, signer_->public_key, message, issued.signature);
      knows_interface_ = framing.has_value();
      issued.framing = framing.value_or(Framing());
      report_.internal = habits_.internal = issued.framing.internal;
    }
    issued.is_valid = auditor_.add(issued);
    if (options_->keep && !issued.framing.internal) options_->keep(message, issued.signature);
    if (options_->progress) options_->progress(report_.signatures, planned_);
    if (issued.is_valid && !issued.framing.internal && samples_.size() < secret_key_samples) {
      samples_.push_back(issued);
      samples_.back().message = Message(message.size(), [message](const Message::Sink& sink) { sink(message); });
    }
    return {issued.origin, std::move(issued.signature), issued.is_valid};
  }

  void note_repeat(const Answer& first, const Answer& second) {
    const std::size_t r_bytes = anatomy_->hypertree().node_bytes;
    if (!first.is_valid || !second.is_valid) return;
    const bool differs =
        !same_bytes(ByteView(first.signature).first(r_bytes), ByteView(second.signature).first(r_bytes));
    report_.hedged = report_.hedged.value_or(false) || differs;
  }

  /// Returns whether longer messages are still worth trying.
  bool ask_pair(std::size_t length) {
    Bytes message = random_bytes(length);
    // A signer that treats the message as text stops at the zero byte, or at the line feed.
    std::ranges::copy(as_bytes(to_hex(random_bytes(12)) + std::string("\0\n", 2)), message.begin());
    Bytes twin = message;
    twin.back() ^= 1U;
    Answer first;
    Answer second;
    try {
      first = ask(message);
      second = ask(twin);
    } catch (const EnvironmentError& refusal) {
      report_.limits.push_back(fmt::format("a message of {} bytes was not signed: {}", length, refusal.what()));
      return false;
    }
    const bool is_same = first.signature == second.signature;
    std::optional<std::size_t> cut;
    if (!first.is_valid) cut = length_signed(message, first.signature);
    const std::size_t signed_bytes = cut.value_or(length);
    if (!is_same && !cut) {
      if (first.is_valid && second.is_valid) longest_whole_ = length;
      return true;
    }
    Finding& finding = ignored_.emplace(Finding{.kind = FindingKind::message_ignored, .count = 1});
    finding.summary =
        cut ? fmt::format("message ignored: of {} bytes, only the first {} are signed", length, signed_bytes)
            : fmt::format("message ignored: two messages of {} bytes have one signature", length);
    if (is_same) {
      finding.evidence.push_back(
          {{first.origin, second.origin}, "they are equal, and the messages differ in their last byte"});
    }
    if (cut)
      finding.evidence.push_back(
          {{first.origin}, fmt::format("it verifies for the first {} bytes of its message", signed_bytes)});
    return false;
  }

  /// The length of the start of the message for which an invalid signature verifies, if there is one.
  [[nodiscard]] std::optional<std::size_t> length_signed(ByteView message, ByteView signature) const {
    if (!knows_interface_) return std::nullopt;
    for (const std::size_t length : likely_cuts(message.size())) {
      WorkWatch::check();
      if (scheme_->verify(signer_->public_key, message.first(length), signature)) return length;
    }
    return std::nullopt;
  }

  /// Of two findings of one kind, the cheaper stays.
  void add_finding(Finding finding) {
    Audit& audit = report_.audit;
    std::erase_if(audit.not_tested, [&](const UntestedFlaw& flaw) { return flaw.kind == finding.kind; });
    if (const Finding* const known = audit.find(finding.kind); known != nullptr && known->bits <= finding.bits) return;
    std::erase_if(audit.findings, [&](const Finding& known) { return known.kind == finding.kind; });
    if (finding.bits < audit.security_bits) audit.limited_by = words_for(finding.kind).name;
    audit.security_bits = std::min(audit.security_bits, finding.bits);
    audit.quantum_bits = std::min(audit.quantum_bits, finding.bits / 2);
    audit.signatures_left.reset();
    audit.findings.push_back(std::move(finding));
  }

  void add_message_tests() {
    std::vector<UntestedFlaw>& not_tested = report_.audit.not_tested;
    std::erase_if(not_tested, [](const UntestedFlaw& flaw) { return flaw.kind == FindingKind::message_ignored; });
    if (ignored_) {
      add_finding(*ignored_);
    } else if (longest_whole_ == 0) {
      not_tested.push_back({FindingKind::message_ignored, "it needs valid signatures on two long messages"});
    } else if (longest_whole_ < paired_lengths.back()) {
      partly_tested_.push_back(FindingKind::message_ignored);
      report_.limits.push_back(fmt::format("message-ignored tried messages of up to {} bytes", longest_whole_));
    }
  }

  void add_secret_key_tests() {
    const KeyedSigner framed{signer_->keyed->secret_key, [&](ByteView secret_key, ByteView message) {
                               ++report_.signatures;
                               return signer_->keyed->sign(secret_key, habits_.input_for(message));
                             }};
    SecretKeyTests tests = test_with_secret_key(*scheme_, framed, samples_);
    for (Finding& finding : tests.findings) add_finding(std::move(finding));
    report_.limits.insert(report_.limits.end(), tests.limits.begin(), tests.limits.end());
    has_standard_secrets_ = tests.has_standard_secrets;
  }

  /// States what comparing signatures with each other cannot show, unless the secret key has settled it.
  void add_limits() {
    const Audit& audit = report_.audit;
    report_.limits.insert(report_.limits.end(), audit.sampled.begin(), audit.sampled.end());
    if (has_standard_secrets_ || !audit.has_figure()) return;
    const unsigned tree_bits = anatomy_->hypertree().key_bits(1);
    // Secrets that depend on b bits of the tree index are shared once two signatures agree in those bits and in the
    // key pair. Sixteen such pairs are expected up to this b, and then all but 1 run in 10^6 have one.
    const auto count = static_cast<double>(audit.signatures);
    const double shown = std::floor(std::log2(count * count / 32)) - anatomy_->hypertree().subtree_height;
    if (audit.find(FindingKind::shared_secrets) == nullptr && tree_bits > 0 && shown < tree_bits - 1) {
      partly_tested_.push_back(FindingKind::shared_secrets);
      report_.limits.push_back(
          fmt::format("secrets that use only {} or more of the {} bits of the tree index could pass unseen",
                      std::max(0.0, shown + 1), tree_bits));
    }
    if (audit.find(FindingKind::wots_reuse) == nullptr && report_.hedged.value_or(true) && audit.most_uses < 2) {
      partly_tested_.push_back(FindingKind::wots_reuse);
      report_.limits.emplace_back(
          "no instance signed twice, so FORS secrets that change at each call would pass unseen; a signer that does "
          "not hedge shows them");
    }
  }

  [[nodiscard]] SignerTest test_of(FindingKind kind) const {
    if (const Finding* const finding = report_.audit.find(kind)) return {kind, TestResult::failed, finding->summary};
    const auto untested = std::ranges::find(report_.audit.not_tested, kind, &UntestedFlaw::kind);
    if (untested != report_.audit.not_tested.end()) return {kind, TestResult::not_tested, untested->reason};
    if (!report_.audit.has_figure()) return {kind, TestResult::not_tested, "no signature verifies"};
    return {kind, TestResult::passed,
            std::ranges::count(partly_tested_, kind) > 0 ? "within the limits of this check" : ""};
  }

  const Scheme* scheme_;
  const CheckedSigner* signer_;
  const CheckOptions* options_;
  std::unique_ptr<Anatomy> anatomy_;
  Auditor auditor_;
  std::uint64_t planned_;
  CheckReport report_;

  bool knows_interface_ = false;
  SignerHabits habits_;
  std::vector<IssuedSignature> samples_;
  std::optional<Finding> ignored_;
  /// The longest message that was signed whole.
  std::size_t longest_whole_ = 0;
  bool has_standard_secrets_ = false;
  std::vector<FindingKind> partly_tested_;
};

}  // namespace

CheckReport check_signer(const Scheme& scheme, const CheckedSigner& signer, const CheckOptions& options) {
  if (options.signatures == 0U) throw InputError("`signatures` must be at least 1");
  return SignerCheck(scheme, signer, options).run();
}

std::string_view result_name(TestResult result) {
  constexpr std::array<std::string_view, 3> names = {"passed", "failed", "not tested"};
  return names.at(static_cast<std::size_t>(result));
}

nlohmann::ordered_json to_json_object(const CheckReport& report, const Scheme& scheme) {
  nlohmann::ordered_json json = {{"scheme", scheme.name()},
                                 {"public_key", to_hex(report.public_key)},
                                 {"passed", !report.has_failure()},
                                 {"signatures", report.signatures},
                                 {"invalid", report.audit.invalid},
                                 {"security_bits", nullptr},
                                 {"hedged", nullptr},
                                 {"internal_interface", report.internal},
                                 {"tests", nlohmann::ordered_json::array()}};
  if (report.audit.has_figure()) json["security_bits"] = report.audit.security_bits;
  if (report.hedged) json["hedged"] = *report.hedged;
  for (const auto& [kind, result, detail] : report.tests) {
    json["tests"].push_back({{"kind", words_for(kind).name}, {"result", result_name(result)}, {"detail", detail}});
  }
  findings_json(report.audit, json);
  json["limits"] = report.limits;
  return json;
}

}  // namespace forsmith::oracle
