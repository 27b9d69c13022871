#pragma once

#include <any>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/capture/field_encoding.hpp"
#include "schemes/prehash.hpp"
#include "schemes/scheme.hpp"

namespace forsmith {

/// Where an item was found.
struct Origin {
  std::filesystem::path file{};
  /// The line on which the item starts, or 0 if the item is the whole file.
  std::uint64_t line = 0;

  /// `'FILE'`, or `'FILE', line N`.
  [[nodiscard]] std::string text() const;
};

/// A signature that a key issued, with exactly the arguments that `Scheme::verify` takes for it.
struct IssuedSignature {
  Origin origin{};
  /// The signed bytes: for HashSLH-DSA the digest, for a certificate its TBSCertificate. A long message is read from
  /// its file each time. Copies stay usable after the reading ends.
  Message message{};
  Bytes signature{};
  Framing framing{};
  /// The function that shortened the content before signing: that of HashSLH-DSA, or the digest in CMS's signed
  /// attributes. One collision of it forges.
  std::optional<Prehash> prehash{};
  /// False only if `IssuedFiles::include_invalid` is set.
  bool is_valid = true;
  /// What `IssuedFiles::verify` left here for `examine`.
  std::any examined{};
};

/// What to read. docs/inputs.md lists the kinds of file.
struct IssuedFiles {
  /// Files and folders; `-` is standard input.
  std::vector<std::filesystem::path> paths{};
  /// Of the fields in captures.
  FieldEncoding encoding = FieldEncoding::hex;
  /// Captures and detached signatures are HashSLH-DSA with this function. Certificates and CMS state their own mode.
  std::optional<Prehash> prehash{};
  /// The pre-hash that the key's own identifier names. Without `prehash`, this mode and the pure one are both tried.
  std::optional<Prehash> key_prehash{};
  /// The context of detached signatures, and of records that state none.
  Bytes context{};
  /// Also passes on signatures that have the right length but do not verify. They are still reported as bad.
  bool include_invalid = false;
  /// If set, takes the place of `Scheme::verify`, for a caller that learns more while it verifies. It is called on any
  /// thread, and perhaps in several modes for one signature.
  std::function<bool(IssuedSignature&)> verify{};
  /// Captures and detached signatures were made through the internal interface of FIPS 205.
  bool internal = false;
  /// The DER of the key's certificate, if there is one. Its names help to tell what another key signed.
  Bytes key_certificate{};
};

/// Told, about once a MiB, how far the long content of an item has been read.
using ReadingProgress = std::function<void(const Origin&, std::uint64_t bytes, std::uint64_t total_bytes)>;

/// Each function may be empty. They are called on the reading thread, in the order of the files and lines. Only a
/// file that does not verify may come later, once it is known whose it is.
struct IssuedListener {
  /// An item that should be a signature by this key, but cannot be read or does not verify.
  std::function<void(const Origin&, const std::string& fault)> bad{};
  /// An item that another key signed, or that is no signature.
  std::function<void(const Origin&, const std::string& reason)> skipped{};
  /// Something odd about an item that is valid.
  std::function<void(const Origin&, const std::string& warning)> warn{};
  std::function<void(std::uint64_t items)> progress{};
  /// Unlike the others, this one is called on any thread.
  ReadingProgress reading{};
};

struct IssuedTotals {
  /// Duplicates included.
  std::uint64_t valid = 0;
  std::uint64_t invalid = 0;
  std::uint64_t skipped = 0;
  /// A digest outside FIPS 205, such as SHA-1, through which the key has signed some content. Empty if there is none.
  std::string foreign_digest{};
};

/// Does the slow work for one signature, on any thread. The function that it returns, unless empty, then runs on the
/// reading thread, in the order of the files and lines. An InputError from it makes that one item bad.
using ExamineIssued = std::function<std::function<void()>(const IssuedSignature&)>;

/// Streams the files in constant memory, verifies their signatures on all threads, and passes the valid ones to
/// `examine`. Throws InputError if a path does not exist, or if the paths hold no signature of any key.
IssuedTotals read_issued(const Scheme& scheme, ByteView public_key, const IssuedFiles& files,
                         const IssuedListener& listener, const ExamineIssued& examine);

/// Passes on every signature, whoever made it, and checks none. `visit` runs on the reading thread, in order. The
/// totals count as valid whatever could be read.
IssuedTotals read_unverified(const IssuedFiles& files, const IssuedListener& listener,
                             const std::function<void(const Origin&, ByteView signature)>& visit);

}  // namespace forsmith
