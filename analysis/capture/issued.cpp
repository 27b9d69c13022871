#include "analysis/capture/issued.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "analysis/capture/item_check.hpp"
#include "analysis/capture/item_reader.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

enum class ItemStatus : std::uint8_t { valid, invalid, skipped, no_signature };

/// What became of one item, or of a part that could not be decoded.
struct ItemOutcome {
  ItemStatus status = ItemStatus::valid;
  Origin origin{};
  std::string reason{};
  std::vector<std::string> warnings{};
  /// Runs on the reading thread, once the outcome has been reported.
  std::function<void()> sequel{};
  /// See `RootChildren`. It is set if the signature is valid, or if the node may overrule `signer`.
  Bytes last_node{};
  Attribution signer = Attribution::unknown;
};

/// Returns nothing for an item that is not worth a mention.
using JudgeItem = std::function<std::optional<ItemOutcome>(const Origin&, SignedItem&)>;

/// Reads the files in batches of parts. It judges each batch on all threads, and then reports it in order.
class BatchedReading {
 public:
  BatchedReading(const IssuedFiles& files, const IssuedListener& listener, JudgeItem judge, RootChildren* children)
      : files_(files), listener_(listener), judge_(std::move(judge)), children_(children) {}

  IssuedTotals run() {
    walk_files(files_.paths, [this](const FoundFile& file) { read(file); });
    finish_batch();
    settle_doubts();
    if (!has_found_signature_) {
      if (lone_reason_)
        throw InputError(fmt::format("cannot use {}: {}", quoted_path(files_.paths.front()), *lone_reason_));
      throw InputError(files_.paths.size() == 1
                           ? fmt::format("{} holds no signature", quoted_path(files_.paths.front()))
                           : "the paths hold no signature");
    }
    return totals_;
  }

 private:
  struct Waiting {
    FilePart part;
    /// A detached signature beside the file signs it, so it is not reported for being no signature itself.
    bool is_content = false;
    bool is_alone = false;
  };

  void read(const FoundFile& file) {
    const auto take = [&](FilePart part) {
      // Enough to keep every thread busy, in little memory.
      const std::size_t most_parts = std::size_t{128} * thread_count();
      const std::size_t most_bytes = std::min(most_parts << 15U, std::size_t{32} << 20U);
      batch_bytes_ += part.bytes;
      const bool is_whole = part.origin.line == 0;
      batch_.push_back(
          {std::move(part), file.has_signature_beside && file.obstacle.empty(), file.is_alone && is_whole});
      if (batch_.size() >= most_parts || batch_bytes_ >= most_bytes) finish_batch();
    };
    try {
      read_parts(file, files_.encoding, take);
    } catch (const NotASignature& reason) {
      take({{file.path}, 0, [text = std::string(reason.what())]() -> std::vector<SignedItem> {
              throw NotASignature(text);
            }});
    }
  }

  [[nodiscard]] std::vector<ItemOutcome> judge_part(const FilePart& part) const {
    std::vector<ItemOutcome> outcomes;
    try {
      for (SignedItem& item : part.decode()) {
        if (auto outcome = judge_(part.origin, item)) outcomes.push_back(std::move(*outcome));
      }
    } catch (const NotASignature& reason) {
      outcomes.push_back({ItemStatus::no_signature, part.origin, reason.what()});
    } catch (const InputError& fault) {
      outcomes.push_back({ItemStatus::invalid, part.origin, fault.what()});
    }
    return outcomes;
  }

  void finish_batch() {
    const std::vector<Waiting> batch = std::exchange(batch_, {});
    batch_bytes_ = 0;
    std::vector<std::vector<ItemOutcome>> outcomes(batch.size());
    parallel_for(batch.size(), [&](std::size_t i) { outcomes[i] = judge_part(batch[i].part); });
    for (std::size_t i = 0; i < batch.size(); ++i) {
      for (ItemOutcome& outcome : outcomes[i]) {
        if (outcome.status != ItemStatus::no_signature) {
          take_outcome(std::move(outcome));
        } else if (batch[i].is_alone && !batch[i].is_content) {
          lone_reason_ = outcome.reason;
        } else if (!batch[i].is_content) {
          report(outcome);
        }
      }
    }
    if (listener_.progress) listener_.progress(totals_.valid + totals_.invalid + totals_.skipped);
  }

  void take_outcome(ItemOutcome outcome) {
    has_found_signature_ = true;
    if (outcome.status != ItemStatus::valid && !outcome.last_node.empty()) {
      doubts_.push_back(std::move(outcome));
    } else {
      if (children_ != nullptr) children_->learn(outcome.last_node);
      report(outcome);
    }
    constexpr std::size_t most_doubts = 1000;
    if (children_ != nullptr && (children_->is_settled() || doubts_.size() == most_doubts)) settle_doubts();
  }

  /// Reports the signatures that did not verify, now that their last nodes have said what they can.
  void settle_doubts() {
    for (ItemOutcome& doubt : std::exchange(doubts_, {})) {
      const Attribution by_node = children_->attribute(doubt.last_node);
      if (by_node == Attribution::this_key && doubt.status == ItemStatus::skipped) {
        doubt = {ItemStatus::invalid, doubt.origin,
                 "it was changed: this key made its signature, which does not verify"};
      } else if (by_node == Attribution::another_key && doubt.signer == Attribution::unknown) {
        doubt = {ItemStatus::skipped, doubt.origin, "another key signed it"};
      }
      report(doubt);
    }
  }

  void report(const ItemOutcome& outcome) {
    if (outcome.status == ItemStatus::valid) {
      ++totals_.valid;
      for (const std::string& warning : outcome.warnings) {
        if (listener_.warn) listener_.warn(outcome.origin, warning);
      }
    } else {
      const bool is_invalid = outcome.status == ItemStatus::invalid;
      ++(is_invalid ? totals_.invalid : totals_.skipped);
      if (const auto& tell = is_invalid ? listener_.bad : listener_.skipped) tell(outcome.origin, outcome.reason);
    }
    if (outcome.sequel) outcome.sequel();
  }

  const IssuedFiles& files_;
  const IssuedListener& listener_;
  JudgeItem judge_;
  RootChildren* children_;
  std::vector<Waiting> batch_;
  std::size_t batch_bytes_ = 0;
  /// Items that did not verify. They wait until valid signatures have shown enough to tell whose they are.
  std::vector<ItemOutcome> doubts_;
  IssuedTotals totals_;
  bool has_found_signature_ = false;
  /// Why the only file that was named is no signature.
  std::optional<std::string> lone_reason_;
};

}  // namespace

std::string Origin::text() const {
  return line == 0 ? quoted_path(file) : fmt::format("{}, line {}", quoted_path(file), line);
}

IssuedTotals read_issued(const Scheme& scheme, ByteView public_key, const IssuedFiles& files,
                         const IssuedListener& listener, const ExamineIssued& examine) {
  const ItemChecker checker(scheme, public_key, files, listener.reading);
  RootChildren children(scheme);
  std::string foreign_digest;
  const auto judge = [&](const Origin& origin, SignedItem& item) -> std::optional<ItemOutcome> {
    // Every CMS file of a key carries the same certificate for it, and perhaps its issuers'.
    if (item.is_enclosed && same_bytes(item.subject_key, public_key)) return std::nullopt;
    ItemVerdict verdict = checker.check(origin, item);
    const bool is_valid = verdict.fault.empty();
    const bool is_skipped = verdict.is_unchecked || verdict.signer == Attribution::another_key;
    if (item.is_enclosed && !is_valid && verdict.signer != Attribution::this_key) return std::nullopt;
    ItemOutcome outcome{
        .origin = origin, .reason = verdict.fault, .warnings = verdict.warnings, .signer = verdict.signer};
    if (!is_valid) outcome.status = is_skipped ? ItemStatus::skipped : ItemStatus::invalid;
    if (item.is_enclosed) outcome.reason = fmt::format("a {} in it: {}", kind_name(item.kind), verdict.fault);
    // A capture says by itself that its records are this key's.
    if (is_valid || (item.kind != ItemKind::record && !verdict.is_unchecked))
      outcome.last_node = children.last_node(item.signature);
    const bool is_near_miss = verdict.is_mismatch && !is_skipped && item.signature.size() == scheme.sizes().signature;
    if (is_valid || (files.include_invalid && is_near_miss)) {
      outcome.sequel = examine(verdict.issued);
    } else if (!verdict.foreign_digest.empty()) {
      outcome.sequel = [&foreign_digest, name = verdict.foreign_digest] { foreign_digest = name; };
    }
    return outcome;
  };
  IssuedTotals totals = BatchedReading(files, listener, judge, &children).run();
  totals.foreign_digest = foreign_digest;
  return totals;
}

IssuedTotals read_unverified(const IssuedFiles& files, const IssuedListener& listener,
                             const std::function<void(const Origin&, ByteView signature)>& visit) {
  const auto judge = [&](const Origin& origin, SignedItem& item) -> std::optional<ItemOutcome> {
    if (item.is_enclosed) return std::nullopt;
    return ItemOutcome{.origin = origin,
                       .sequel = [&visit, origin, signature = std::move(item.signature)] { visit(origin, signature); }};
  };
  return BatchedReading(files, listener, judge, nullptr).run();
}

}  // namespace forsmith
