#pragma once

#include "attack/campaign/request.hpp"
#include "cli/frame/issued_options.hpp"

namespace forsmith::cli {

/// The options with which `forge` takes signatures that were already issued.
class CaptureOptions {
 public:
  void declare(Options& options) { issued_.declare_as_capture(options); }
  [[nodiscard]] bool is_given() const { return issued_.has_paths(); }
  /// Reads and audits the capture, names its findings on standard error, and makes it the request's source.
  [[nodiscard]] ForgeRequest read_into(ForgeRequest request, const Invocation& invocation);

 private:
  IssuedOptions issued_;
};

}  // namespace forsmith::cli
