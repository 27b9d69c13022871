#include "analysis/capture/item_reader.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <memory>

#include "analysis/capture/capture_parts.hpp"
#include "analysis/capture/containers.hpp"
#include "analysis/capture/pem_parts.hpp"
#include "analysis/capture/response_file.hpp"
#include "schemes/files/key_container.hpp"
#include "schemes/files/key_file.hpp"
#include "schemes/files/saved_bytes.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

constexpr std::size_t file_piece_bytes = std::size_t{1} << 16U;

/// An open file, of which enough has been read to tell its kind.
class SniffedFile {
 public:
  explicit SniffedFile(const std::filesystem::path& path) : path_(path), file_(open_for_reading(path)) {
    // `openssl ca` prints a whole signature as text before the PEM block.
    constexpr std::size_t start_bytes = std::size_t{256} << 10U;
    struct stat status{};
    can_reopen_ = !is_standard_stream(path) && ::fstat(file_.get(), &status) == 0 && S_ISREG(status.st_mode);
    size_ = can_reopen_ ? static_cast<std::uint64_t>(status.st_size) : 0;
    read_up_to(start_bytes);
  }

  [[nodiscard]] ByteView start() const { return bytes_; }
  [[nodiscard]] bool can_reopen() const { return can_reopen_; }
  /// 0 if it is not known.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] TextStream take_text() { return {std::move(file_), path_, bytes_}; }

  [[nodiscard]] Bytes take_all() {
    if (size_ <= longest_container) read_up_to(longest_container + 1);
    if (std::max<std::uint64_t>(size_, bytes_.size()) > longest_container) {
      throw BeyondLimit(fmt::format("it is longer than {} MiB", longest_container >> 20U));
    }
    return std::move(bytes_);
  }

 private:
  void read_up_to(std::size_t size) {
    std::array<std::uint8_t, file_piece_bytes> buffer;
    while (bytes_.size() < size && !at_end_) {
      const ByteView piece = read_some(file_, path_, buffer);
      append(bytes_, piece);
      at_end_ = piece.empty();
    }
  }

  std::filesystem::path path_;
  FileDescriptor file_;
  Bytes bytes_;
  bool at_end_ = false;
  bool can_reopen_ = false;
  std::uint64_t size_ = 0;
};

NextPiece file_stream(const std::filesystem::path& path) {
  return [path, file = std::make_shared<FileDescriptor>(open_for_reading(path))] {
    Bytes piece(file_piece_bytes);
    piece.resize(read_some(*file, path, piece).size());
    return piece;
  };
}

/// Whether ASN.1 that does not parse was meant to hold a signature: by the file's name, or by the object identifier of
/// signed data or of one of NIST's signature algorithms.
bool is_meant_as_container(const std::filesystem::path& path, ByteView der) {
  constexpr std::array<std::string_view, 7> endings{".crt", ".cer", ".crl", ".csr", ".p7b", ".p7m", ".p7s"};
  return std::ranges::count(endings, lower_case(path.extension().string())) > 0 || starts_like_signed_data(der) ||
         as_text(der).find("\x06\x09\x60\x86\x48\x01\x65\x03\x04\x03") != std::string_view::npos;
}

bool is_der_key(ByteView bytes) {
  try {
    return read_der_key(bytes).has_value();
  } catch (const InputError&) {
    return true;  // An encrypted one.
  }
}

/// For a file that is held in memory: ASN.1 or a detached signature, either perhaps in hex or base64.
std::vector<SignedItem> whole_file_items(const FoundFile& file, Bytes content) {
  Bytes bytes = saved_bytes(std::move(content));
  if (starts_like_container(bytes)) {
    try {
      return container_items(bytes);
    } catch (const NotASignature&) {
      throw;
    } catch (const InputError&) {
      if (is_meant_as_container(file.path, bytes) && !is_der_key(bytes)) throw;
    }
  }
  if (file.is_named_as_signature) return {SignedItem{.signature = std::move(bytes)}};
  if (bytes.empty() && is_meant_as_container(file.path, bytes)) throw InputError("it is empty");
  if (bytes.empty()) throw NotASignature("it is empty");
  if (is_der_key(bytes)) throw NotASignature("it is a key");
  if (is_meant_as_container(file.path, bytes)) refuse_asn1();
  if (is_plain_text(decode_text(bytes)))
    throw NotASignature("it is text with no signature, and no columns 'message' and 'signature'");
  throw NotASignature("it is no signature, certificate, CMS file or capture");
}

bool starts_like_smime(std::string_view start) {
  const std::string header = lower_case(start.substr(0, std::min<std::size_t>(start.find("\n\n"), 1U << 14U)));
  return header.find("content-type:") != std::string::npos &&
         (header.find("pkcs7-signature") != std::string::npos || header.find("pkcs7-mime") != std::string::npos);
}

void read_sniffed_parts(const FoundFile& file, SniffedFile& source, FieldEncoding encoding, const TakePart& take) {
  const auto take_whole = [&](const auto& decode) {
    Bytes content = source.take_all();
    const std::size_t bytes = content.size();
    take({{file.path}, bytes, [file, decode, content = std::move(content)] { return decode(file, content); }});
  };
  if (starts_like_signed_data(source.start()) && source.size() > longest_cms_in_memory) {
    take({{file.path}, longest_cms_in_memory, [path = file.path] {
            return streamed_cms_items([path] { return file_stream(path); });
          }});
    return;
  }
  const std::string start = decode_text(source.start());
  const bool is_text = may_be_capture(start);
  const bool is_detached = file.is_named_as_signature && (!file.signed_file.empty() || !is_text);
  if (starts_like_container(source.start())) {  // NOLINT(bugprone-branch-clone): the order of the tests matters
    take_whole(whole_file_items);
  } else if (is_text && starts_like_smime(start)) {
    take_whole([](const FoundFile& /*file*/, const Bytes& content) { return smime_items(content); });
  } else if (is_text && has_pem_block(start)) {
    read_pem_parts(file, LineReader(source.take_text()), source.can_reopen(), take);
  } else if (is_detached) {
    take_whole(whole_file_items);
  } else if (is_text && starts_like_response_file(start)) {
    read_response_parts(file.path, LineReader(source.take_text()), take);
  } else if (is_text || (file.is_alone && !file.has_signature_beside &&
                         lower_case(start).find("signature") != std::string::npos)) {
    read_capture_parts(file, source.take_text(), encoding, take);
  } else if (!file.has_signature_beside && source.size() <= source.start().size()) {
    take_whole(whole_file_items);
  } else {
    throw NotASignature("it is no signature, certificate, CMS file or capture");
  }
}

}  // namespace

void read_parts(const FoundFile& file, FieldEncoding encoding, const TakePart& take) {
  if (!file.obstacle.empty()) throw NotASignature(file.obstacle);
  std::optional<SniffedFile> source;
  try {
    source.emplace(file.path);
  } catch (const std::runtime_error& error) {
    if (file.is_alone) throw;
    const std::string_view message = error.what();
    throw NotASignature(fmt::format("it cannot be read: {}", trimmed(message.substr(message.rfind(':') + 1))));
  }
  read_sniffed_parts(file, *source, encoding, [&](FilePart part) {
    // What a detached signature or detached CMS signs is the file beside it.
    if (!file.signed_file.empty()) {
      part.decode = [decode = std::move(part.decode), signed_file = file.signed_file] {
        std::vector<SignedItem> items = decode();
        for (SignedItem& item : items) {
          if (!item.has_content()) item.content_file = signed_file;
        }
        return items;
      };
    }
    take(std::move(part));
  });
}

}  // namespace forsmith
