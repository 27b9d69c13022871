#include "analysis/capture/verify_file.hpp"

#include <fmt/format.h>

#include "analysis/capture/item_check.hpp"
#include "analysis/capture/item_reader.hpp"
#include "analysis/capture/other_modes.hpp"
#include "schemes/files/message_file.hpp"
#include "support/files.hpp"

namespace forsmith {
namespace {

class FileVerifier {
 public:
  FileVerifier(const Scheme& scheme, ByteView public_key, const FileToVerify& request)
      : scheme_(scheme),
        public_key_(public_key),
        request_(request),
        digest_(request.digest),
        checker_(scheme, public_key, request.settings, request.reading) {
    const std::optional<Prehash>& prehash = request.settings.prehash;
    if (digest_) {
      if (!prehash) throw InputError("`digest` needs `prehash`");
      require_size(*digest_, prehash->digest_bytes(), "digest", prehash->name());
    } else if (request.message && prehash && is_standard_stream(*request.message)) {
      // This spares a long message from a pipe its copy on disk.
      digest_ = prehash->digest([&](const Message::Sink& sink) { stream_file(*request.message, sink); });
    } else if (request.message) {
      message_ = message_from_file(*request.message);
    }
  }

  Verification run() {
    FoundFile file = has_message() ? FoundFile{.path = request_.signature,
                                               .is_named_as_signature = true,
                                               .signed_file = request_.message.value_or("-")}
                                   : find_file(request_.signature);
    file.is_alone = true;
    try {
      read_parts(file, request_.settings.encoding, [this](const FilePart& part) { take(part); });
    } catch (const BeyondLimit& limit) {
      throw InputError(fmt::format("cannot verify {}: {}", quoted_path(file.path), limit.what()));
    } catch (const NotASignature& reason) {
      first_skip_ = reason.what();
    }
    if (result_.kind.empty() && result_.reason.empty() && !has_message()) {
      throw InputError(fmt::format("cannot verify {} without `message`: {}", quoted_path(file.path), first_skip_));
    }
    result_.is_valid = has_valid_ && result_.reason.empty();
    if (!result_.is_valid && result_.reason.empty()) result_.reason = first_skip_;
    if (result_.is_valid && others_ > 0) {
      result_.warnings.push_back(fmt::format("{} more in the file {} signed by another key, and not checked", others_,
                                             others_ == 1 ? "is" : "are"));
    }
    return result_;
  }

 private:
  [[nodiscard]] bool has_message() const { return message_ || digest_; }

  void fail(const Origin& origin, const std::string& reason) {
    if (result_.reason.empty())
      result_.reason = origin.line == 0 ? reason : fmt::format("line {}: {}", origin.line, reason);
  }

  void take(const FilePart& part) {
    if (!result_.reason.empty()) return;
    std::vector<SignedItem> items;
    try {
      items = part.decode();
    } catch (const BeyondLimit&) {
      throw;
    } catch (const NotASignature& reason) {
      if (first_skip_.empty()) first_skip_ = reason.what();
    } catch (const InputError& fault) {
      fail(part.origin, fault.what());
    }
    for (SignedItem& item : items) {
      if (!item.is_enclosed && result_.reason.empty()) take(part.origin, item);
    }
    // Otherwise anyone could make a CMS file pass, by appending something that this key has signed.
    if (!has_valid_ && others_ > 0 && result_.kind == kind_name(ItemKind::cms)) fail(part.origin, first_skip_);
  }

  void take(const Origin& origin, SignedItem& item) {
    const bool is_first = result_.kind.empty();
    if (is_first) {
      result_.kind = kind_name(item.kind);
      result_.signature_bytes = item.signature.size();
    }
    if (const std::string mismatch = bind_message(item); !mismatch.empty()) {
      fail(origin, mismatch);
      return;
    }
    const ItemVerdict verdict = checker_.check(origin, item);
    if (verdict.is_unchecked || (!item.content && !item.content_digest)) {
      throw InputError(fmt::format("{} needs `message`: {}", quoted_path(origin.file),
                                   verdict.is_unchecked ? verdict.fault : "the file that it signs is not beside it"));
    }
    if (!has_message() && item.kind != ItemKind::record) result_.signed_file = item.content_file;
    if (verdict.fault.empty()) {
      if (!has_valid_) {
        result_.signature_bytes = item.signature.size();
        result_.prehash = verdict.issued.prehash;
        result_.warnings = verdict.warnings;
      }
      has_valid_ = true;
      return;
    }
    // CMS may have other signers, and a response file other keys. A chain is about its first certificate.
    const bool may_be_another = !is_first || item.kind == ItemKind::cms || item.kind == ItemKind::known_answer;
    if (may_be_another && verdict.signer == Attribution::another_key) {
      if (others_++ == 0) first_skip_ = verdict.fault;
      return;
    }
    fail(origin, explained(item, verdict));
  }

  /// Makes the request's message the item's content. Returns why the item cannot be a signature on it, or nothing.
  std::string bind_message(SignedItem& item) const {
    const IssuedFiles& settings = request_.settings;
    const bool takes_message = item.kind == ItemKind::detached || item.kind == ItemKind::cms;
    if (has_message() && !takes_message) {
      return fmt::format("it is a {}, which signs its own content and no message", kind_name(item.kind));
    }
    if (item.algorithm && (!settings.context.empty() || settings.internal)) {
      return fmt::format("it is a {}, which has no context and does not use the internal interface",
                         kind_name(item.kind));
    }
    if (item.algorithm && settings.prehash) {
      const std::optional<Prehash> own = item.attributes ? item.attributes->function : item.algorithm->prehash;
      if (own != settings.prehash)
        return fmt::format("it is a {} that does not hash its content with {}", kind_name(item.kind),
                           settings.prehash->name());
    }
    if (!has_message()) return {};
    if (item.content) {
      const Prehash function = settings.prehash.value_or(Prehash::parse("sha2-512"));
      const auto digest_of = [&](const Message& message) {
        return function.digest([&](const Message::Sink& sink) { message.read(sink); });
      };
      if (digest_of(*item.content) != (message_ ? digest_of(*message_) : digest_))
        return "the content inside it differs from the message";
      return {};
    }
    item.content = message_;
    item.content_digest = digest_;
    item.content_file = request_.message.value_or("");
    return {};
  }

  std::string explained(const SignedItem& item, const ItemVerdict& verdict) {
    const std::size_t needed = scheme_.sizes().signature;
    if (item.signature.size() > needed) {
      SignedItem cut = item;
      cut.signature.resize(needed);
      return verdict.fault + (checker_.check({}, cut).fault.empty()
                                  ? fmt::format(", and the first {} are a valid signature", needed)
                                  : "");
    }
    if (item.signature.size() < needed || !verdict.is_mismatch) return verdict.fault;
    result_.valid_as = other_mode(scheme_, public_key_, item, verdict.issued.framing.context);
    if (!result_.valid_as.empty()) return fmt::format("{}, but it would {}", verdict.fault, result_.valid_as);
    if (verdict.signer == Attribution::another_key) return verdict.fault;
    if (verdict.signer == Attribution::this_key)
      return verdict.fault + ": it names this key as its signer, so it was changed or forged";
    return verdict.fault + (item.algorithm ? ": it was changed, or another key signed it"
                                           : ": one of the two was changed, or the key or the context is another");
  }

  const Scheme& scheme_;
  ByteView public_key_;
  const FileToVerify& request_;
  std::optional<Message> message_;
  std::optional<Bytes> digest_;
  ItemChecker checker_;
  Verification result_;
  bool has_valid_ = false;
  std::size_t others_ = 0;
  /// Why the first thing that was passed over is not this key's signature.
  std::string first_skip_;
};

}  // namespace

Verification verify_file(const Scheme& scheme, ByteView public_key, const FileToVerify& request) {
  return FileVerifier(scheme, public_key, request).run();
}

}  // namespace forsmith
