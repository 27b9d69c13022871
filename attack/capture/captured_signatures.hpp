#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <set>
#include <vector>

#include "analysis/capture/issued.hpp"
#include "oracle/source.hpp"
#include "schemes/hashes/row_hash.hpp"
#include "support/files.hpp"
#include "support/scratch_folder.hpp"

namespace forsmith {

/// A numbered copy of a capture. It lives in a scratch file, since a capture may be larger than memory, or come from a
/// pipe. Memory holds about 200 bytes for each signature.
class CapturedSignatures {
 public:
  CapturedSignatures(const Scheme& scheme, ByteView public_key);

  void add(const IssuedSignature& issued);

  // The rest is safe from any thread, once all are added.

  [[nodiscard]] const Scheme& scheme() const { return *scheme_; }
  [[nodiscard]] const Bytes& public_key() const { return public_key_; }
  [[nodiscard]] std::uint64_t size() const { return entries_.size(); }
  /// The signature with this number. Its message is read on demand, and so must not outlive this object.
  [[nodiscard]] IssuedSignature read(std::uint64_t number) const;
  /// Whether any signature, valid or not and under any context, is on this message.
  [[nodiscard]] bool has_message(ByteView message) const;
  /// A hash of all the signatures, in order.
  [[nodiscard]] Bytes fingerprint() const { return all_.digest({}, 16); }

 private:
  /// The file holds the signature, then the message.
  struct Entry {
    std::uint64_t offset = 0;
    std::uint64_t signature_bytes = 0;
    std::uint64_t message_bytes = 0;
    Framing framing{};
    bool is_valid = false;
  };

  [[nodiscard]] Bytes read_bytes(std::uint64_t offset, std::uint64_t count) const;

  std::unique_ptr<Scheme> scheme_;
  Bytes public_key_;
  ScratchFolder folder_;
  std::filesystem::path path_;
  FileDescriptor file_;
  std::uint64_t end_ = 0;
  std::vector<Entry> entries_;
  std::set<Bytes> message_hashes_;
  RowHash all_;
};

/// The signatures as a source that signs nothing, and judges a forgery by the verifier and by their messages.
[[nodiscard]] oracle::OpenSource capture_source(std::shared_ptr<const CapturedSignatures> signatures);

}  // namespace forsmith
