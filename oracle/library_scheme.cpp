#include "oracle/library_scheme.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "oracle/protocol.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace forsmith::oracle {
namespace {

/// First come, first served, so that one client's long request does not starve another.
class FairMutex {
 public:
  void lock() {
    std::unique_lock guard(mutex_);
    turn_changed_.wait(guard, [this, ticket = tickets_++] { return turn_ == ticket; });
  }
  void unlock() {
    const std::scoped_lock guard(mutex_);
    ++turn_;
    turn_changed_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  std::uint64_t tickets_ = 0;
  std::uint64_t turn_ = 0;
};

/// The library stays loaded until the process ends.
class NistLibrary {
 public:
  NistLibrary(const std::filesystem::path& path, std::string_view prefix)
      : name_("the library " + quoted_path(path)),
        handle_(::dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw InputError(fmt::format("cannot load {}: {}", name_, printable(::dlerror(), 300)));
    find(keypair_, prefix, "crypto_sign_keypair");
    find(signature_, prefix, "crypto_sign_signature");
    find(verify_, prefix, "crypto_sign_verify");
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Nothing if it writes longer keys, for which `spare` bytes are set aside.
  [[nodiscard]] std::optional<KeyPair> generate(const Sizes& sizes, std::size_t spare) {
    KeyPair keys{Bytes(sizes.secret_key + spare), Bytes(sizes.public_key + spare)};
    const std::scoped_lock lock(mutex_);
    if (keypair_(keys.public_key.data(), keys.secret_key.data()) != 0)
      throw InputError(name_ + " failed to make a key");
    const auto cut = [](Bytes& key, std::size_t size) {
      const bool fits = std::ranges::all_of(ByteView(key).subspan(size), [](std::uint8_t byte) { return byte == 0; });
      key = to_bytes(ByteView(key).first(size));
      return fits;
    };
    return cut(keys.secret_key, sizes.secret_key) && cut(keys.public_key, sizes.public_key) ? std::optional(keys)
                                                                                            : std::nullopt;
  }

  [[nodiscard]] Bytes sign(ByteView secret_key, ByteView message) {
    std::size_t size = 0;
    const std::scoped_lock lock(mutex_);
    if (signature_(room_.data(), &size, message.data(), message.size(), secret_key.data()) != 0 ||
        size > room_.size()) {
      throw EnvironmentError(name_ + " failed to sign");
    }
    return to_bytes(ByteView(room_).first(size));
  }

  [[nodiscard]] bool verify(ByteView public_key, ByteView message, ByteView signature) {
    const std::scoped_lock lock(mutex_);
    // In the large buffer, in case the library does not check the length.
    if (signature.size() > room_.size()) return false;
    std::ranges::copy(signature, room_.begin());
    return verify_(room_.data(), signature.size(), message.data(), message.size(), public_key.data()) == 0;
  }

 private:
  template <class Function>
  void find(Function*& function, std::string_view prefix, std::string_view name) {
    for (const std::string& symbol : {fmt::format("{}{}", prefix, name), fmt::format("{}_{}", prefix, name)}) {
      function = reinterpret_cast<Function*>(::dlsym(handle_, symbol.c_str()));
      if (function != nullptr) return;
    }
    throw InputError(fmt::format("{} has no function {}{}; if its names have a prefix, give `symbol_prefix`", name_,
                                 printable(prefix), name));
  }

  std::string name_;
  void* handle_;
  int (*keypair_)(std::uint8_t* public_key, std::uint8_t* secret_key) = nullptr;
  int (*signature_)(std::uint8_t* out, std::size_t* size, const std::uint8_t* message, std::size_t message_size,
                    const std::uint8_t* secret_key) = nullptr;
  int (*verify_)(const std::uint8_t* signature, std::size_t size, const std::uint8_t* message, std::size_t message_size,
                 const std::uint8_t* public_key) = nullptr;
  FairMutex mutex_;
  Bytes room_ = Bytes(largest_reply);
};

class LibrarySigner final : public Signer {
 public:
  LibrarySigner(NistLibrary& library, ByteView secret_key, Bytes public_key)
      : library_(&library), secret_key_(to_bytes(secret_key)), public_key_(std::move(public_key)) {}

  [[nodiscard]] Bytes public_key() const override { return public_key_; }
  [[nodiscard]] Bytes sign(const Message& message, const SignOptions& /*options*/) const override {
    return library_->sign(secret_key_, message.bytes());
  }

 private:
  NistLibrary* library_;
  Bytes secret_key_;
  Bytes public_key_;
};

class LibraryScheme final : public Scheme {
 public:
  LibraryScheme(std::unique_ptr<Scheme> stated, const std::filesystem::path& path, std::string_view prefix)
      : stated_(std::move(stated)), library_(path, prefix) {
    // A key of its own, so that no signature by the oracle's key goes unrecorded. A library for another set must be
    // refused, not be left to overrun a buffer.
    const KeyPair keys = checked_keys(std::size_t{4} << 20U);
    const Bytes message = to_bytes("Is this the stated scheme?");
    const Bytes signature = library_.sign(keys.secret_key, message);
    if (!stated_->verify(keys.public_key, message, signature)) {
      refuse(signature.size() == sizes().signature
                 ? "its signature does not verify"
                 : fmt::format("its signature has {} bytes, not {}", signature.size(), sizes().signature));
    }
    if (!library_.verify(keys.public_key, message, signature)) refuse("it rejects its own signature");
    hedges_ = library_.sign(keys.secret_key, message) != signature;
  }

  [[nodiscard]] std::string name() const override { return stated_->name(); }
  [[nodiscard]] std::vector<Parameter> parameters() const override { return stated_->parameters(); }
  [[nodiscard]] Sizes sizes() const override { return stated_->sizes(); }
  [[nodiscard]] std::vector<Backend> backends() const override { return stated_->backends(); }
  [[nodiscard]] bool can_hedge() const override { return hedges_; }
  [[nodiscard]] const Scheme& specification() const override { return stated_->specification(); }
  /// The API takes no seed, but keys have one format.
  [[nodiscard]] KeyPair generate(ByteView seed) const override { return stated_->generate(seed); }

  [[nodiscard]] KeyPair generate_random() const override { return checked_keys(0); }

  [[nodiscard]] std::unique_ptr<Signer> signer(ByteView secret_key) const override {
    return std::make_unique<LibrarySigner>(library_, secret_key, stated_->signer(secret_key)->public_key());
  }

  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView signature,
                            const Framing& framing) const override {
    require_no_framing(framing);
    return library_.verify(public_key, message.bytes(), signature);
  }

 private:
  [[nodiscard]] KeyPair checked_keys(std::size_t spare) const {
    std::optional<KeyPair> keys = library_.generate(sizes(), spare);
    if (!keys) refuse("its keys are longer");
    return std::move(*keys);
  }

  [[noreturn]] void refuse(std::string_view fault) const {
    throw InputError(fmt::format("{} does not implement {}: {}", library_.name(), stated_->name(), fault));
  }

  std::unique_ptr<Scheme> stated_;
  mutable NistLibrary library_;
  bool hedges_ = false;
};

}  // namespace

std::unique_ptr<Scheme> load_library_scheme(std::unique_ptr<Scheme> stated, const std::filesystem::path& library,
                                            std::string_view symbol_prefix) {
  return std::make_unique<LibraryScheme>(std::move(stated), library, symbol_prefix);
}

}  // namespace forsmith::oracle
