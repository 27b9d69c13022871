#pragma once

#include "oracle/socket.hpp"
#include "oracle/source.hpp"
#include "oracle/state.hpp"

namespace forsmith::oracle {

/// A server that speaks the oracle's protocol over TCP.
[[nodiscard]] OpenSource remote_source(Endpoint endpoint);

/// An oracle in this process, with no socket. `state` must outlive every source that is opened.
[[nodiscard]] OpenSource local_source(const State& state);

}  // namespace forsmith::oracle
