#pragma once

#include <stdexcept>

namespace forsmith {

// A message is one line. It names a setting as the library does, in backquotes, as in "raise `memory_bytes`". A front
// end may put its own name for that setting in its place.

/// The user gave something unusable. The message names the value and the rule.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Redis, the oracle or the disk failed.
class EnvironmentError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A failure that may pass, so that the same work is worth trying again.
class TransientError : public EnvironmentError {
 public:
  using EnvironmentError::EnvironmentError;
};

/// A server is gone, or does not answer.
class Disconnected : public TransientError {
 public:
  using TransientError::TransientError;
};

/// The user asked to stop.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace forsmith
