#include "cli/frame/capture_options.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "attack/capture/capture.hpp"
#include "cli/frame/issued_log.hpp"
#include "cli/frame/output.hpp"
#include "support/errors.hpp"

namespace forsmith::cli {

ForgeRequest CaptureOptions::read_into(ForgeRequest request, const Invocation& invocation) {
  issued_.use_key(std::exchange(request.public_key, std::nullopt).value());
  const IssuedInput input = issued_.open(invocation, request.scheme);
  IssuedLog log;
  IssuedListener listener = log.listener();
  listener.progress = [&, show = listener.progress](std::uint64_t items) {
    if (request.supervision.stop.stop_requested()) throw Interrupted();
    show(items);
  };
  const Capture capture(*input.scheme, input.public_key, input.files, listener);
  Json unused;
  log.finish(unused);
  for (const Finding& finding : capture.audit().findings) {
    print_note(fmt::format("the audit finds {}, which leaves {}{:.1f} bits{}", words_for(finding.kind).name,
                           finding.attack.empty() ? "at least " : "", finding.bits,
                           finding.attack.empty() ? "" : " against " + finding.attack));
  }
  return capture.as_source_of(std::move(request));
}

}  // namespace forsmith::cli
