#pragma once

#include <string>

#include "attack/campaign/explanation.hpp"
#include "experiments/report/document.hpp"

namespace forsmith::report {

/// A page on how a forgery was made, with pictures of its key and of how that became known.
[[nodiscard]] Document explained_forgery(const Explanation& explanation);

/// Such as "few-time key 17" or "WOTS+ key 5 of layer 2".
[[nodiscard]] std::string key_name(const Disclosure& disclosure);

}  // namespace forsmith::report
