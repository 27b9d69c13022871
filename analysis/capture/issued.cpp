#include "analysis/capture/issued.hpp"

#include <fmt/format.h>

#include "analysis/capture/capture.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"

namespace forsmith {
namespace {

/// Enough to keep every thread busy, in little memory.
std::vector<Line> next_records(CaptureReader& reader) {
  const std::size_t most_records = 128 * thread_count();
  const std::size_t most_bytes = most_records << 15U;
  std::vector<Line> batch;
  for (std::size_t bytes = 0; batch.size() < most_records && bytes < most_bytes; bytes += batch.back().text.size()) {
    std::optional<Line> record = reader.next();
    if (!record) break;
    batch.push_back(std::move(*record));
  }
  return batch;
}

}  // namespace

std::string Origin::text() const {
  return line == 0 ? quoted_path(file) : fmt::format("{}, line {}", quoted_path(file), line);
}

IssuedTotals read_issued(const Scheme& scheme, ByteView public_key, const IssuedFiles& files,
                         const IssuedListener& listener, const ExamineIssued& examine) {
  const Bytes oid = files.prehash ? files.prehash->oid() : Bytes();
  // A scheme that has no pre-hash form says so here, once, and not for each record.
  static_cast<void>(scheme.verify(public_key, {}, {}, {.context = files.context, .prehash_oid = oid}));
  IssuedTotals totals;
  for (const std::filesystem::path& path : files.paths) {
    CaptureReader reader(path, files.encoding);
    for (std::vector<Line> batch; !(batch = next_records(reader)).empty();) {
      std::vector<std::string> faults(batch.size());
      std::vector<std::function<void()>> sequels(batch.size());
      parallel_for(batch.size(), [&](std::size_t i) {
        try {
          CapturedSignature record = reader.decode(batch[i]);
          IssuedSignature issued{
              {path, batch[i].number},
              Message().prefixed(files.prehash ? files.prehash->digest(record.message) : record.message),
              std::move(record.signature),
              {record.context.empty() ? files.context : record.context, oid},
              files.prehash};
          issued.is_valid = files.verify ? files.verify(issued)
                                         : scheme.verify(public_key, issued.message, issued.signature, issued.framing);
          if (!issued.is_valid && issued.signature.size() != scheme.sizes().signature) {
            throw InputError(
                fmt::format("its signature has {} bytes, not {}", issued.signature.size(), scheme.sizes().signature));
          }
          if (!issued.is_valid) faults[i] = "its signature does not verify";
          if (issued.is_valid || files.include_invalid) sequels[i] = examine(issued);
        } catch (const InputError& fault) {
          faults[i] = fault.what();
        }
      });
      for (std::size_t i = 0; i < batch.size(); ++i) {
        ++(faults[i].empty() ? totals.valid : totals.invalid);
        if (!faults[i].empty() && listener.bad) listener.bad({path, batch[i].number}, faults[i]);
        if (sequels[i]) sequels[i]();
      }
      if (listener.progress) listener.progress(totals.valid + totals.invalid);
    }
  }
  if (totals.valid + totals.invalid == 0) throw InputError("the capture holds no records");
  if (totals.valid > 0) totals.weakest_prehash = files.prehash;
  return totals;
}

}  // namespace forsmith
