#pragma once

#include <string>

#include "support/clock.hpp"
#include "support/errors.hpp"

namespace forsmith {

/// A server stayed silent for too long. That silence counts towards the time that a caller waits for it to return.
class Unresponsive : public Disconnected {
 public:
  Unresponsive(const std::string& message, Clock::time_point silent_since)
      : Disconnected(message), since_(silent_since) {}

  [[nodiscard]] Clock::time_point since() const { return since_; }

 private:
  Clock::time_point since_;
};

}  // namespace forsmith
