#include "attack/capture/captured_signatures.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "oracle/ledger.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/hashes/shake.hpp"

namespace forsmith {
namespace {

/// A message signed through FIPS 205's internal interface already starts with its frame. Any other is hashed behind the
/// frame that a forgery has, two zero bytes, so that the same content gives the same hash either way.
Bytes hash_as_forged(const Message& message, const Framing& framing) {
  const Message framed = message.prefixed(Bytes(framing.internal ? 0 : 2));
  return RowHash(shake256()).digest({&framed}, 16);
}

class CaptureSource final : public oracle::Source {
 public:
  explicit CaptureSource(std::shared_ptr<const CapturedSignatures> signatures) : signatures_(std::move(signatures)) {}

  [[nodiscard]] std::string name() const override { return "the capture"; }
  [[nodiscard]] oracle::Info info() override {
    return {signatures_->scheme().name(), signatures_->public_key(), false, signatures_->size(), signatures_->size()};
  }
  [[nodiscard]] oracle::Capabilities capabilities() override { return {.repeats = true}; }
  [[nodiscard]] Bytes sign(ByteView /*message*/) override { throw oracle::BudgetSpent("a capture signs nothing"); }
  void prefixes(const NumberedMessages& /*messages*/, std::size_t /*bytes*/, const PrefixSink& /*sink*/) override {
    throw oracle::BudgetSpent("a capture signs nothing");
  }
  [[nodiscard]] oracle::Verdict judge(ByteView message, ByteView signature) override {
    if (!signatures_->scheme().verify(signatures_->public_key(), message, signature)) return oracle::Verdict::invalid;
    return signatures_->has_message(message) ? oracle::Verdict::queried : oracle::Verdict::forged;
  }
  [[nodiscard]] std::optional<IssuedSignature> captured(std::uint64_t number) override {
    return number < signatures_->size() ? std::optional(signatures_->read(number)) : std::nullopt;
  }

 private:
  std::shared_ptr<const CapturedSignatures> signatures_;
};

}  // namespace

CapturedSignatures::CapturedSignatures(const Scheme& scheme, ByteView public_key)
    : scheme_(make_scheme(scheme.name())),
      public_key_(to_bytes(public_key)),
      path_(folder_.path() / "capture"),
      file_(::open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600)),  // NOLINT(*-vararg)
      all_(shake256()) {
  if (!file_) throw_file_error("create", path_);
}

void CapturedSignatures::add(const IssuedSignature& issued) {
  const auto write = [&](ByteView bytes) {
    write_all(file_, bytes, path_);
    end_ += bytes.size();
  };
  const std::uint64_t offset = end_;
  write(issued.signature);
  issued.message.read(write);
  const Bytes hash = hash_as_forged(issued.message, issued.framing);
  entries_.push_back({offset, issued.signature.size(), issued.message.size(), issued.framing, issued.is_valid});
  message_hashes_.insert(hash);
  all_.absorb(hash).absorb(issued.signature);
}

Bytes CapturedSignatures::read_bytes(std::uint64_t offset, std::uint64_t count) const {
  Bytes bytes(count);
  if (::pread(file_.get(), bytes.data(), count, static_cast<off_t>(offset)) != static_cast<ssize_t>(count)) {
    throw_file_error("read", path_);
  }
  return bytes;
}

IssuedSignature CapturedSignatures::read(std::uint64_t number) const {
  const Entry& entry = entries_.at(number);
  const auto read_message = [this, &entry](const Message::Sink& sink) {
    constexpr std::uint64_t piece = 1U << 20U;
    for (std::uint64_t done = 0; done < entry.message_bytes; done += piece) {
      sink(read_bytes(entry.offset + entry.signature_bytes + done, std::min(piece, entry.message_bytes - done)));
    }
  };
  return {.message = Message(entry.message_bytes, read_message),
          .signature = read_bytes(entry.offset, entry.signature_bytes),
          .framing = entry.framing,
          .is_valid = entry.is_valid};
}

bool CapturedSignatures::has_message(ByteView message) const {
  return message_hashes_.contains(hash_as_forged(message, {})) ||
         message_hashes_.contains(hash_as_forged(message, {.internal = true}));
}

oracle::OpenSource capture_source(std::shared_ptr<const CapturedSignatures> signatures) {
  return [signatures = std::move(signatures)](const std::stop_token& /*stop*/) {
    return std::make_unique<CaptureSource>(signatures);
  };
}

}  // namespace forsmith
