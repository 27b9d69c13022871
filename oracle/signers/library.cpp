#include "oracle/signers/library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

#include "oracle/protocol.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/little_endian.hpp"
#include "support/text.hpp"

namespace forsmith::oracle {
namespace {

constexpr std::size_t attached_length_bytes = 4;

template <class Function>
void find_library_function(void* library, std::string_view prefix, std::string_view name, Function*& function) {
  for (const std::string& symbol : {fmt::format("{}{}", prefix, name), fmt::format("{}_{}", prefix, name)}) {
    if (function == nullptr) function = reinterpret_cast<Function*>(::dlsym(library, symbol.c_str()));
  }
}

/// Whether the function returns 0.
template <class Function, class... Arguments>
bool call_library(Function* function, Arguments... arguments) {
  // A library in C++ may also end the call by throwing.
  struct Call {
    Call() { NistLibrary::call_began = Clock::now(); }
    ~Call() { NistLibrary::call_began = Clock::time_point(); }
  } const call;
  return function(arguments...) == 0;
}

}  // namespace

NistLibrary::NistLibrary(const Scheme& scheme, const std::filesystem::path& path, std::string_view symbol_prefix)
    : scheme_(&scheme), name_("the library " + quoted_path(path)), room_(largest_reply) {
  void* const library = ::dlopen(std::filesystem::absolute(path).c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw InputError(fmt::format("cannot load {}: {}", name_, printable(::dlerror(), 300)));
  find_library_function(library, symbol_prefix, "crypto_sign_keypair", keypair_);
  find_library_function(library, symbol_prefix, "crypto_sign_signature", signature_);
  find_library_function(library, symbol_prefix, "crypto_sign_verify", verify_);
  if (signature_ != nullptr && verify_ != nullptr) return;
  find_library_function(library, symbol_prefix, "crypto_sign", sign_);
  find_library_function(library, symbol_prefix, "crypto_sign_open", open_);
  if (sign_ != nullptr && open_ != nullptr) return;
  throw InputError(
      fmt::format("{0} has neither {1}crypto_sign_signature and {1}crypto_sign_verify, nor {1}crypto_sign and "
                  "{1}crypto_sign_open; if its names have a prefix, give `symbol_prefix`",
                  name_, printable(symbol_prefix)));
}

KeyPair NistLibrary::generate() {
  if (keypair_ == nullptr) return scheme_->generate_random();
  constexpr std::size_t spare = std::size_t{4} << 20U;
  const Sizes sizes = scheme_->sizes();
  Bytes secret_key(sizes.secret_key + spare);
  Bytes public_key(sizes.public_key + spare);
  const std::scoped_lock lock(mutex_);
  if (!call_library(keypair_, public_key.data(), secret_key.data())) throw InputError(name_ + " failed to make a key");
  const auto cut = [&](ByteView key, std::size_t size) {
    if (as_text(key).find_first_not_of('\0', size) != std::string_view::npos) refuse("its keys are longer");
    return to_bytes(key.first(size));
  };
  return {cut(secret_key, sizes.secret_key), cut(public_key, sizes.public_key)};
}

Bytes NistLibrary::sign(ByteView secret_key, ByteView message) {
  const std::scoped_lock lock(mutex_);
  if (sign_ != nullptr) return sign_attached(secret_key, message);
  std::size_t size = 0;
  if (!call_library(signature_, room_.data(), &size, message.data(), message.size(), secret_key.data()) ||
      size > room_.size()) {
    throw EnvironmentError(name_ + " failed to sign");
  }
  return to_bytes(ByteView(room_).first(size));
}

Bytes NistLibrary::sign_attached(ByteView secret_key, ByteView message) {
  room_.resize(std::max(room_.size(), largest_reply + message.size()));
  Size size = 0;
  if (!call_library(sign_, room_.data(), &size, message.data(), Size{message.size()}, secret_key.data()) ||
      size > room_.size() || size < message.size() + attached_length_bytes) {
    throw EnvironmentError(name_ + " failed to sign");
  }
  const ByteView whole = ByteView(room_).first(size);
  Layout layout = layout_.value_or(Layout::signature_first);
  if (!layout_ && !as_text(whole).ends_with(as_text(message))) {
    if (as_text(whole).starts_with(as_text(message))) layout = Layout::message_first;
    if (as_text(whole.subspan(attached_length_bytes)).starts_with(as_text(message))) layout = Layout::length_first;
  }
  // A short message could match in the wrong place by chance.
  if (message.size() >= 16) layout_ = layout;
  if (layout == Layout::signature_first) return to_bytes(whole.first(size - message.size()));
  return to_bytes(whole.subspan(message.size() + (layout == Layout::length_first ? attached_length_bytes : 0)));
}

bool NistLibrary::verify(ByteView public_key, ByteView message, ByteView signature) {
  const std::scoped_lock lock(mutex_);
  if (open_ != nullptr) return verify_attached(public_key, message, signature);
  // The signature goes in the large buffer, in case the library does not check its length.
  if (signature.size() > room_.size()) return false;
  std::ranges::copy(signature, room_.begin());
  return call_library(verify_, room_.data(), signature.size(), message.data(), message.size(), public_key.data());
}

bool NistLibrary::verify_attached(ByteView public_key, ByteView message, ByteView signature) {
  Bytes whole;
  if (layout_ == Layout::length_first) append_little_endian(whole, signature.size(), attached_length_bytes);
  const bool signature_first = layout_.value_or(Layout::signature_first) == Layout::signature_first;
  append(whole, signature_first ? concatenate({signature, message}) : concatenate({message, signature}));
  const Size whole_size = whole.size();
  // Both buffers have room to spare, in case the library does not check the length.
  whole.resize(whole.size() + scheme_->sizes().signature);
  room_.resize(std::max(room_.size(), whole.size()));
  Size size = 0;
  // Without the comparison, a signature with bytes of the message moved onto its end would count for a shorter one.
  return call_library(open_, room_.data(), &size, whole.data(), whole_size, public_key.data()) &&
         size == message.size() && same_bytes(ByteView(room_).first(size), message);
}

void NistLibrary::refuse(std::string_view fault) const {
  throw InputError(fmt::format("{} does not implement {}: {}", name_, scheme_->name(), fault));
}

}  // namespace forsmith::oracle
