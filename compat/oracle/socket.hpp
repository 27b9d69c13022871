#pragma once

#include "internal/oracle/socket.hpp"
#include "schemes/support/bytes.hpp"
#include "schemes/support/errors.hpp"

namespace forsmith::oracle {

using forsmith::Clock;
/// It stood for every failure that may pass.
using Disconnected = TransientError;

}  // namespace forsmith::oracle
