#include "experiments/runner/record_fields.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "experiments/runner/run_kind.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// A type of field, as a message words it and as a test of a record.
struct RecordFieldType {
  std::string_view description;
  bool (*fits)(const RunRecord& record, std::string_view field);
};

bool holds_amount(const RunRecord& record, std::string_view field) {
  return record.text(field).empty() && record.figure(field) >= 0;
}

constexpr RecordFieldType text_field = {
    "text", [](const RunRecord& record, std::string_view field) { return !record.text(field).empty(); }};
constexpr RecordFieldType amount_field = {"a number, 0 or more", holds_amount};
constexpr RecordFieldType positive_field = {
    "a number above 0", [](const RunRecord& record, std::string_view field) { return record.figure(field) > 0; }};
constexpr RecordFieldType count_field = {
    "a whole number, 0 or more", [](const RunRecord& record, std::string_view field) {
      return holds_amount(record, field) && record.figure(field) == std::floor(record.figure(field));
    }};

struct RecordFields {
  RecordFieldType type;
  std::vector<std::string_view> names;
  bool is_required = true;
};

std::vector<RecordFields> fields_of_kind(RunKind kind) {
  if (kind == RunKind::speed)
    return {{positive_field, {"keygen_seconds", "sign_seconds", "verify_seconds", "signature_bytes"}}};
  if (kind == RunKind::circuit) {
    return {{text_field, {"cipher"}},
            {count_field, {"sbox_inputs", "sbox_outputs", "dead_key_bits", "dead_plaintext_bits", "affine_outputs"}},
            {amount_field, {"key_avalanche", "plaintext_avalanche"}}};
  }
  return {{text_field, {"attack", "status"}},
          {count_field,
           {"targets", "candidates", "accepted", "queries", "queries_needed", "offline_trials", "trials_needed",
            "threads"}},
          {positive_field, {"targets"}},
          {amount_field, {"seconds", "signer_seconds"}},
          {text_field, {"mitigation"}, kind == RunKind::mitigation},
          {text_field, {"flaw", "reason"}, false},
          // A prediction that is infinite is not written.
          {amount_field, {"predicted_queries", "predicted_trials"}, false}};
}

void require_agreeing_counts(const RunRecord& record) {
  const double accepted = record.figure("accepted");
  if (accepted > record.figure("candidates") || accepted > record.figure("targets"))
    throw InputError("'accepted' is more than 'candidates' or 'targets'");
  const std::string_view status =
      status_name(accepted == record.figure("targets") ? Status::forged : Status::exhausted);
  if (record.text("status") != status) {
    throw InputError(fmt::format("'status' is '{}', but {} of {} targets accepted means '{}'",
                                 printable(record.text("status")), accepted, record.figure("targets"), status));
  }
}

void require_fields(const RunRecord& record, const RecordFields& fields) {
  for (const std::string_view name : fields.names) {
    if (!record.has(name) && fields.is_required) throw InputError(fmt::format("it lacks '{}'", name));
    if (record.has(name) && !fields.type.fits(record, name))
      throw InputError(fmt::format("'{}' must be {}", name, fields.type.description));
  }
}

}  // namespace

void require_complete(const RunRecord& record) {
  require_fields(record, {text_field, {"id", "kind", "scheme"}});
  const RunKind kind = parse_run_kind(record.text("kind"));
  // The report picks records by the name as it is written.
  if (record.text("kind") != run_kind_name(kind))
    throw InputError(fmt::format("'kind' must be written '{}'", run_kind_name(kind)));
  for (const RecordFields& fields : fields_of_kind(kind)) require_fields(record, fields);
  if (is_campaign(kind)) require_agreeing_counts(record);
}

}  // namespace forsmith
