#pragma once

#include "experiments/runner/run_record.hpp"

namespace forsmith {

/// Throws InputError, naming the field, unless the record has every field of its kind, each of the right type, and
/// they agree with each other.
void require_complete(const RunRecord& record);

}  // namespace forsmith
