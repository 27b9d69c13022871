#pragma once

#include <rapidcheck.h>

namespace forsmith::testing {

/// Draws a number inside a RapidCheck property. The whole range is used from the first case on.
inline unsigned any_between(unsigned least, unsigned most) {
  return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

}  // namespace forsmith::testing
