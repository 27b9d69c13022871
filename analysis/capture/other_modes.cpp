#include "analysis/capture/other_modes.hpp"

#include <fmt/format.h>

#include "analysis/capture/item_check.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith {
namespace {

class ModeSearch {
 public:
  ModeSearch(ByteView public_key, const SignedItem& item, ByteView context)
      : public_key_(public_key), item_(item), context_(context) {}

  /// Whether the content is short enough to be read some thirty times.
  [[nodiscard]] bool is_thorough() const {
    constexpr std::uint64_t longest_content = std::uint64_t{64} << 20U;
    return item_.attributes || !item_.content || item_.content->size() <= longest_content;
  }

  [[nodiscard]] bool verifies(const Scheme& scheme, const SigningMode& mode, ByteView context) const {
    if (!item_.content && !item_.attributes && !mode.prehash) return false;
    try {
      // A scheme that has no such mode throws here, before any content is read.
      static_cast<void>(scheme.verify(
          public_key_, {}, {}, {to_bytes(context), mode.prehash ? mode.prehash->oid() : Bytes(), mode.internal}));
      IssuedSignature issued;
      frame_item(item_, mode, context, issued);
      return scheme.verify(public_key_, issued.message, item_.signature, issued.framing);
    } catch (const InputError&) {
      return false;
    }
  }

  [[nodiscard]] std::string in_scheme(const Scheme& scheme) const {
    std::vector<std::pair<SigningMode, std::string>> modes{{{}, "in the pure mode"}};
    for (const std::string& name :
         is_thorough() ? Prehash::names() : std::vector<std::string>{"sha2-256", "sha2-512"}) {
      modes.push_back({{Prehash::parse(name)}, fmt::format("as HashSLH-DSA, with `prehash` {}", name)});
    }
    for (const auto& [mode, words] : modes) {
      if (verifies(scheme, mode, context_)) return words;
      if (is_thorough() && !context_.empty() && verifies(scheme, mode, {})) return words + " and with no context";
    }
    return is_thorough() && verifies(scheme, {.internal = true}, {}) ? "through the internal interface, with `internal`"
                                                                     : "";
  }

  [[nodiscard]] std::string as_digest(const Scheme& scheme) const {
    for (const std::string& name : Prehash::names()) {
      const Prehash function = Prehash::parse(name);
      if (item_.attributes || !item_.content || item_.content->size() != function.digest_bytes()) continue;
      const SignedItem digested{.signature = item_.signature, .content_digest = item_.content->bytes()};
      if (ModeSearch(public_key_, digested, context_).verifies(scheme, {function}, context_)) {
        return fmt::format("with the message given as the `digest` of `prehash` {}", name);
      }
    }
    return {};
  }

  [[nodiscard]] std::string in_sister_scheme(const std::string& spec) const {
    const std::size_t colon = std::min(spec.find(':'), spec.size());
    for (const std::string& name : lookalike_sets(spec.substr(0, colon))) {
      try {
        if (!verifies(*make_scheme(name + spec.substr(colon)), {}, {})) continue;
        return name.starts_with("sphincs+") ? fmt::format("as SPHINCS+ 3.1, with the scheme {}", name)
                                            : fmt::format("with the scheme {}", name);
      } catch (const InputError&) {
        continue;  // The sister scheme does not take these parameters.
      }
    }
    return {};
  }

 private:
  ByteView public_key_;
  const SignedItem& item_;
  ByteView context_;
};

}  // namespace

std::string other_mode(const Scheme& scheme, ByteView public_key, const SignedItem& item, ByteView context) {
  const ModeSearch search(public_key, item, context);
  std::string found = search.in_scheme(scheme);
  if (found.empty()) found = search.as_digest(scheme);
  if (found.empty() && search.is_thorough()) found = search.in_sister_scheme(scheme.name());
  return found;
}

}  // namespace forsmith
