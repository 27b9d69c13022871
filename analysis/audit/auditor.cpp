#include "analysis/audit/auditor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <unordered_set>

#include "analysis/audit/chance.hpp"
#include "analysis/audit/invalid.hpp"
#include "analysis/audit/key_reuse.hpp"
#include "analysis/audit/randomness.hpp"
#include "analysis/audit/remaining.hpp"
#include "analysis/audit/shared_secrets.hpp"
#include "support/quantity.hpp"

namespace forsmith {

class Auditor::State {
 public:
  State(const Scheme& scheme, ByteView public_key, const AuditSettings& settings)
      : scheme_(&scheme), settings_(settings), anatomy_(make_anatomy(scheme, public_key)) {}

  Examined examine(const IssuedSignature& issued) {
    if (issued.signature.size() != anatomy_->few_time().signature_bytes)
      return {false, [this, origin = issued.origin, size = issued.signature.size()] { add_malformed(origin, size); }};
    const auto work = std::make_shared<Work>();
    Trace& trace = work->trace;
    trace.parts = anatomy_->dissect(issued.message, issued.framing, issued.signature);
    work->origin = issued.origin;
    work->prehash = issued.prehash;
    work->signature = issued.signature;
    work->entry = valid_.read(issued.message, issued.framing, issued.signature, trace.parts);
    work->identity = fingerprint_of(issued.signature) ^ work->entry.message;
    trace.parts.few_time_key = Bytes();
    trace.message = work->entry.message;
    trace.r = work->entry.r;
    const HypertreeShape& hypertree = anatomy_->hypertree();
    trace.layers.reserve(hypertree.layers);
    for (unsigned layer = 0; layer < hypertree.layers; ++layer) {
      const ByteView bytes = anatomy_->layer(issued.signature, layer);
      trace.layers.push_back({fingerprint_of(bytes.first(hypertree.chains_bytes())),
                              fingerprint_of(bytes.subspan(hypertree.chains_bytes()))});
    }
    if (trace.parts.is_valid) work->nodes = shared_secrets_.fingerprints(issued.signature);
    if (issued.message.size() <= long_message_bytes || long_messages_++ < long_messages_tested)
      work->public_r = public_r_.examine(issued);
    return {trace.parts.is_valid, [this, work] { add(*work); }};
  }

  void add_unreadable(std::uint64_t records) { unreadable_ += records; }

  Audit report() {
    Audit result{valid_.report(settings_.most_instances), {}};
    result.invalid = invalid_ + unreadable_;
    shared_secrets_.report(result);
    // Where the scheme itself reuses the bottom layer's keys, that is a bound and no flaw of the signer.
    const double suspected_reuse_bits = key_reuse_.report(result.wots_reuse_bits ? 1 : 0, result);
    test_repeated_r(traces_, result, result);
    public_r_.report(result);
    test_crowded_instances(traces_, result, result);
    if (invalid_ > 0) result.findings.push_back(invalid_signatures(suspected_reuse_bits));
    result.not_tested.push_back({FindingKind::message_ignored, "it needs chosen messages"});
    std::ranges::stable_sort(result.findings, {}, &Finding::bits);
    note_samples(result);

    if (!result.has_figure())
      result.warnings.emplace_back("no signature verifies: check the scheme, the public key, `prehash` and `encoding`");
    for (const FindingKind kind : {FindingKind::repeated_r, FindingKind::crowded_instances}) {
      if (const Finding* const finding = result.find(kind)) result.warnings.push_back(finding->summary);
    }
    add_remaining_security(*scheme_, weakest_prehash_, settings_.level, result);
    return result;
  }

 private:
  /// `public-r` hashes a message six times, so it takes only some of the long ones.
  static constexpr std::uint64_t long_message_bytes = 4096;
  static constexpr std::uint64_t long_messages_tested = 4;

  /// What `examine` hands to `add`.
  struct Work {
    Origin origin;
    std::optional<Prehash> prehash;
    Bytes signature;
    /// The fingerprint of the signature with its message.
    std::uint64_t identity = 0;
    Exposure::Entry entry;
    Trace trace;
    std::vector<std::uint64_t> nodes;
    PublicRTest::Outcome public_r;
  };

  void add(Work& work) {
    const bool is_valid = work.trace.parts.is_valid;
    (is_valid ? valid_ : invalid_exposure_).add(work.entry);
    invalid_ += !is_valid;
    if (is_valid && work.prehash &&
        (!weakest_prehash_ || work.prehash->collision_bits() < weakest_prehash_->collision_bits())) {
      weakest_prehash_ = work.prehash;
    }
    if (seen_.contains(work.identity)) return;
    public_r_.add(work.origin, work.public_r);
    if (trace_bytes_ + shared_secrets_.memory_bytes() + node_memory() >= settings_.memory_bytes || left_out_ > 0) {
      ++left_out_;
      return;
    }
    seen_.insert(work.identity);
    trace_bytes_ += work.trace.memory_bytes() + work.origin.file.native().size();
    const std::uint32_t number = traces_.add(work.origin, std::move(work.trace));
    if (is_valid) shared_secrets_.add(number, work.nodes);
    key_reuse_.add(number, work.signature);
  }

  void add_malformed(const Origin& origin, std::size_t size) {
    ++invalid_;
    if (malformed_.size() == Finding::most_evidence) return;
    malformed_.push_back(
        {{origin}, fmt::format("it has {} bytes, not {}", size, anatomy_->few_time().signature_bytes)});
  }

  Finding invalid_signatures(double suspected_reuse_bits) {
    Finding finding{
        .kind = FindingKind::invalid_signatures,
        .summary = fmt::format("invalid signatures: {} {} not verify; they still leak, so they count as issued",
                               invalid_, invalid_ == 1 ? "does" : "do"),
        .count = invalid_,
        .evidence = locate_faults(traces_),
        .bits = std::min(valid_.subset_bits_with(invalid_exposure_), suspected_reuse_bits)};
    for (const FindingEvidence& evidence : malformed_) {
      if (finding.wants_evidence()) finding.evidence.push_back(evidence);
    }
    return finding;
  }

  void note_samples(Audit& result) const {
    if (long_messages_ > long_messages_tested) {
      result.sampled.push_back(fmt::format("public-r took {} of the {} messages that are longer than {} bytes",
                                           long_messages_tested, long_messages_.load(), long_message_bytes));
    }
    if (left_out_ == 0) return;
    result.sampled.push_back(fmt::format(
        "the memory limit of {} was reached: shared-secrets and wots-reuse compared the first {} signatures, and not "
        "the other {}",
        format_size(static_cast<double>(settings_.memory_bytes)), traces_.size(), left_out_));
    result.warnings.push_back(result.sampled.back() + "; raise `memory_bytes` to compare them all");
  }

  /// The room for the chain nodes that `KeyReuseTest` keeps.
  [[nodiscard]] std::size_t node_memory() const { return settings_.memory_bytes / 16; }

  const Scheme* scheme_;
  AuditSettings settings_;
  std::shared_ptr<const Anatomy> anatomy_;
  Exposure valid_{anatomy_};
  Exposure invalid_exposure_{anatomy_};
  Traces traces_{*anatomy_};
  SharedSecretsTest shared_secrets_{traces_};
  KeyReuseTest key_reuse_{traces_, node_memory()};
  PublicRTest public_r_{*anatomy_};

  std::unordered_set<std::uint64_t> seen_;
  std::vector<FindingEvidence> malformed_;
  std::optional<Prehash> weakest_prehash_;
  std::atomic<std::uint64_t> long_messages_ = 0;
  std::uint64_t invalid_ = 0;
  std::uint64_t unreadable_ = 0;
  std::uint64_t trace_bytes_ = 0;
  std::uint64_t left_out_ = 0;
};

Auditor::Auditor(const Scheme& scheme, ByteView public_key, const AuditSettings& settings)
    : state_(std::make_unique<State>(scheme, public_key, settings)) {}

Auditor::~Auditor() = default;

Auditor::Examined Auditor::examine(const IssuedSignature& issued) { return state_->examine(issued); }

bool Auditor::add(const IssuedSignature& issued) {
  const Examined examined = examine(issued);
  examined.add();
  return examined.is_valid;
}

void Auditor::add_unreadable(std::uint64_t records) { state_->add_unreadable(records); }

Audit Auditor::report() { return state_->report(); }

}  // namespace forsmith
