#include "oracle/library_scheme.hpp"

#include "oracle/signers/library.hpp"
#include "oracle/signers/probe.hpp"

namespace forsmith::oracle {
namespace {

class LibraryScheme final : public Scheme {
 public:
  LibraryScheme(std::unique_ptr<Scheme> stated, const std::filesystem::path& path, std::string_view prefix)
      : stated_(std::move(stated)), library_(*stated_, path, prefix) {
    // The probes use a key of their own, so that every signature by the oracle's key is in its ledger.
    const KeyPair keys = library_.generate();
    bool accepts_its_own = false;
    habits_ = probe_signer(*stated_, keys.public_key, [&](ByteView message) {
      Bytes signature = library_.sign(keys.secret_key, message);
      accepts_its_own = accepts_its_own || library_.verify(keys.public_key, message, signature);
      return signature;
    });
    if (!habits_.fault.empty()) library_.refuse(habits_.fault);
    if (!accepts_its_own) library_.refuse("it rejects its own signature");
  }

  [[nodiscard]] std::string name() const override { return stated_->name(); }
  [[nodiscard]] std::vector<Parameter> parameters() const override { return stated_->parameters(); }
  [[nodiscard]] Sizes sizes() const override { return stated_->sizes(); }
  [[nodiscard]] std::vector<Backend> backends() const override { return stated_->backends(); }
  [[nodiscard]] bool can_hedge() const override { return habits_.hedges; }
  [[nodiscard]] const Scheme& specification() const override { return stated_->specification(); }
  /// The API takes no seed, but keys have one format.
  [[nodiscard]] KeyPair generate(ByteView seed) const override { return stated_->generate(seed); }

  [[nodiscard]] KeyPair generate_random() const override { return library_.generate(); }

  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override {
    const auto sign = [this, key = to_bytes(secret_key)](ByteView message) { return library_.sign(key, message); };
    return with_default_framing(sign, habits_, stated_->signer(secret_key)->public_key());
  }

  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,
                            const Framing& framing) const override {
    require_no_framing(framing);
    return library_.verify(public_key, habits_.input_for(message.bytes()), signature);
  }

 private:
  std::unique_ptr<Scheme> stated_;
  mutable NistLibrary library_;
  SignerHabits habits_;
};

}  // namespace

std::unique_ptr<Scheme> load_library_scheme(std::unique_ptr<Scheme> stated, const std::filesystem::path& library,
                                            std::string_view symbol_prefix) {
  return std::make_unique<LibraryScheme>(std::move(stated), library, symbol_prefix);
}

}  // namespace forsmith::oracle
