#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "analysis/capture/issued.hpp"

namespace forsmith {

/// One signed file to verify.
struct FileToVerify {
  /// A detached signature, or any other kind of file that `read_issued` reads.
  std::filesystem::path signature{};
  /// What a detached signature or a CMS file must sign. By default, its attached content or the file beside it.
  std::optional<std::filesystem::path> message{};
  /// In place of the message, its digest under `settings.prehash`.
  std::optional<Bytes> digest{};
  /// The mode, the context and what the key's file says. `paths` is not used.
  IssuedFiles settings{};
  ReadingProgress reading{};
};

struct Verification {
  bool is_valid = false;
  /// Such as "certificate"; empty if the file is of no known kind.
  std::string kind{};
  /// Why it is not valid.
  std::string reason{};
  /// Another mode or scheme in which the signature does verify, if one was found.
  std::string valid_as{};
  std::vector<std::string> warnings{};
  std::size_t signature_bytes = 0;
  /// The function that shortened the content before signing, if one did.
  std::optional<Prehash> prehash{};
  /// The file that was taken for the content, if the request named none.
  std::filesystem::path signed_file{};
};

/// A file with several signatures is valid if none is invalid, and this key made one: for a chain of certificates, the
/// first. Throws InputError if a file cannot be read, or if what a signature signs is missing.
[[nodiscard]] Verification verify_file(const Scheme& scheme, ByteView public_key, const FileToVerify& request);

}  // namespace forsmith
