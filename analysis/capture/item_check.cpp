#include "analysis/capture/item_check.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "analysis/capture/containers.hpp"
#include "analysis/capture/signature_length.hpp"
#include "schemes/files/message_file.hpp"
#include "support/files.hpp"

namespace forsmith {
namespace {

constexpr std::string_view mime_line_ends_warning =
    "its content was signed with CRLF for each line end, as 'openssl cms' does without -binary";

Bytes content_digest_of(const SignedItem& item, const Prehash& function) {
  if (item.content_digest) return *item.content_digest;
  return function.digest([&](const Message::Sink& sink) { item.content.value().read(sink); });
}

/// Replaces a detached text by the form in which S/MIME signs it. False if there is no such other form.
bool use_mime_line_ends(SignedItem& item) {
  if (item.kind != ItemKind::cms || item.content_file.empty() || !item.content) return false;
  std::optional<Message> converted = with_mime_line_ends(*item.content);
  if (!converted) return false;
  item.content = std::move(converted);
  return true;
}

/// The signature on the attributes has verified. They must also describe the content.
void check_attributes(SignedItem& item, const SignedAttributes& attributes, ItemVerdict& verdict) {
  if (!attributes.function) {
    verdict.fault = fmt::format("its content's digest is {}, which FIPS 205 does not allow", attributes.function_name);
    return;
  }
  const Prehash& function = *attributes.function;
  if (!item.content && !item.content_digest) {
    verdict.warnings.emplace_back("its content was not found, so only the signature on its attributes was checked");
  } else if (content_digest_of(item, function) != attributes.content_digest) {
    if (use_mime_line_ends(item) && content_digest_of(item, function) == attributes.content_digest) {
      verdict.warnings.emplace_back(mime_line_ends_warning);
      return;
    }
    verdict.fault =
        fmt::format("the {} digest of {} differs from the one that was signed", function.name(),
                    item.content_file.empty() ? "its content" : "its content, " + quoted_path(item.content_file) + ',');
  }
}

/// Returns why the item's file cannot be read, or nothing.
std::string open_content(SignedItem& item) {
  if (item.content || item.content_digest) return {};
  if (item.content_file.empty()) return "the file that it signs is not beside it";
  try {
    require_regular_file(item.content_file);
    item.content = message_from_file(item.content_file);
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

/// While it lasts, reading the content reports its progress. Copies of the content may outlast it.
class ReadingWatch {
 public:
  /// `content` may be null.
  ReadingWatch(const Origin& origin, const ReadingProgress& report, std::optional<Message>* content) {
    if (content == nullptr || !report) return;
    report_ = std::make_shared<ReadingProgress>(report);
    const Message plain = content->value();
    *content = Message(plain.size(), [plain, origin, watcher = std::weak_ptr(report_)](const Message::Sink& sink) {
      const std::shared_ptr<ReadingProgress> tell = watcher.lock();
      std::uint64_t done = 0;
      plain.read([&](ByteView piece) {
        sink(piece);
        if (tell && (done + piece.size()) >> 20U != done >> 20U) (*tell)(origin, done, plain.size());
        done += piece.size();
      });
    });
  }

 private:
  std::shared_ptr<ReadingProgress> report_;
};

}  // namespace

void frame_item(const SignedItem& item, const SigningMode& mode, ByteView context, IssuedSignature& issued) {
  issued.prehash = mode.prehash;
  issued.framing = {mode.internal ? Bytes() : to_bytes(context), mode.prehash ? mode.prehash->oid() : Bytes(),
                    mode.internal};
  if (item.attributes) {
    const std::optional<Prehash>& inner = item.attributes->function;
    if (inner && (!mode.prehash || inner->collision_bits() < mode.prehash->collision_bits())) issued.prehash = inner;
    issued.message = owned_message(mode.prehash ? mode.prehash->digest(item.attributes->der) : item.attributes->der);
  } else {
    issued.message = mode.prehash ? owned_message(content_digest_of(item, *mode.prehash)) : item.content.value();
  }
}

ItemChecker::ItemChecker(const Scheme& scheme, ByteView public_key, const IssuedFiles& settings,
                         ReadingProgress reading)
    : scheme_(scheme),
      public_key_(public_key),
      settings_(settings),
      reading_(std::move(reading)),
      set_name_(scheme.name(), 0, scheme.name().find(':')),
      names_(public_key, settings.key_certificate) {
  // A scheme that lacks the mode says so here, once, and not for each item.
  IssuedSignature empty;
  frame_item({.content = Message()}, {settings.prehash, settings.internal}, settings.context, empty);
  static_cast<void>(scheme.verify(public_key, empty.message, {}, empty.framing));
}

std::vector<SigningMode> ItemChecker::modes_of(const SignedItem& item) const {
  if (item.algorithm) return {{item.algorithm->name == set_name_ ? item.algorithm->prehash : std::nullopt}};
  if (settings_.prehash || settings_.internal) return {{settings_.prehash, settings_.internal}};
  if (settings_.key_prehash) return {{settings_.key_prehash}, {}};
  // Some implementations of FIPS 205 write their known answers through the internal interface.
  if (item.kind == ItemKind::known_answer && pure_identifier(set_name_)) return {{}, {.internal = true}};
  return {{}};
}

bool ItemChecker::verifies(const SignedItem& item, IssuedSignature& issued) const {
  const ByteView context = item.algorithm || !item.context.empty() ? item.context : settings_.context;
  const std::vector<SigningMode> modes = modes_of(item);
  for (const SigningMode& mode : modes) {
    frame_item(item, mode, context, issued);
    if (settings_.verify ? settings_.verify(issued)
                         : scheme_.verify(public_key_, issued.message, issued.signature, issued.framing)) {
      return true;
    }
  }
  if (modes.size() > 1) frame_item(item, modes.front(), context, issued);
  return false;
}

void ItemChecker::judge_failure(const SignedItem& item, ItemVerdict& verdict) const {
  const bool has_right_length = item.signature.size() == scheme_.sizes().signature;
  verdict.is_mismatch = true;
  verdict.signer = names_.attribute(item.signer);
  if (item.algorithm && item.algorithm->name != set_name_ &&
      (!has_right_length || verdict.signer != Attribution::this_key)) {
    verdict.signer = Attribution::another_key;
    verdict.fault = fmt::format("another key signed it, with {}", item.algorithm->name);
  } else if (verdict.signer == Attribution::another_key) {
    verdict.fault =
        "another key signed it" + (item.signer.text.empty() ? "" : fmt::format(", that of '{}'", item.signer.text));
  } else if (!has_right_length) {
    verdict.fault = length_fault(scheme_, item.signature, item.content);
    if (item.kind == ItemKind::detached && foreign_signature(scheme_, item.signature))
      verdict.signer = Attribution::another_key;
  } else {
    verdict.fault = "its signature does not verify";
    if (!item.content_file.empty() && !item.attributes) verdict.fault += " for " + quoted_path(item.content_file);
  }
}

ItemVerdict ItemChecker::check(const Origin& origin, SignedItem& item) const {
  ItemVerdict verdict{.issued = {.origin = origin, .signature = item.signature, .is_valid = false}};
  if (const std::string obstacle = open_content(item); !obstacle.empty() && !item.attributes) {
    if (item.kind == ItemKind::record) throw InputError(obstacle);
    return {.fault = obstacle, .is_unchecked = true};
  }
  constexpr std::uint64_t long_content = std::uint64_t{64} << 20U;
  const ReadingWatch watch(origin, reading_,
                           item.content && item.content->size() > long_content ? &item.content : nullptr);
  if (!verifies(item, verdict.issued)) {
    SignedItem converted = item.kind == ItemKind::cms && !item.attributes ? item : SignedItem();
    IssuedSignature again = verdict.issued;
    if (!use_mime_line_ends(converted) || !verifies(converted, again)) {
      judge_failure(item, verdict);
      return verdict;
    }
    verdict.issued = std::move(again);
    verdict.warnings.emplace_back(mime_line_ends_warning);
  }
  verdict.signer = Attribution::this_key;
  if (item.attributes && !item.attributes->function) verdict.foreign_digest = item.attributes->function_name;
  if (settings_.key_prehash && settings_.key_prehash->oid() != verdict.issued.framing.prehash_oid) {
    verdict.warnings.push_back(fmt::format(
        "the key is marked for HashSLH-DSA with {}, and RFC 9909 forbids it to sign in any other mode, as it has here",
        settings_.key_prehash->name()));
  }
  if (item.algorithm && item.algorithm->name != set_name_) {
    verdict.fault = fmt::format("it names the algorithm {}, not {}", item.algorithm->name, set_name_);
  } else if (!item.defect.empty()) {
    verdict.fault = item.defect;
  } else if (item.attributes) {
    check_attributes(item, *item.attributes, verdict);
  }
  verdict.issued.is_valid = verdict.fault.empty();
  return verdict;
}

}  // namespace forsmith
