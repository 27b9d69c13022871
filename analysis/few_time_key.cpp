#include "analysis/few_time_key.hpp"

#include <fmt/format.h>

#include "analysis/family.hpp"
#include "support/errors.hpp"

namespace forsmith {
namespace {

FewTimeAnalysis few_time_analysis(const Scheme& scheme) {
  std::optional<FewTimeAnalysis> few_time = analyse(scheme).few_time;
  if (!few_time)
    throw InputError(fmt::format("{} has no few-time keys, so its signatures reveal no leaves", scheme.name()));
  return std::move(*few_time);
}

}  // namespace

bool has_few_time_keys(const Scheme& scheme) { return analyse(scheme).few_time.has_value(); }

std::unique_ptr<FewTimeKey> make_few_time_key(const Scheme& scheme, ByteView public_key) {
  return few_time_analysis(scheme).make_key(scheme, public_key);
}

FewTimeShape few_time_shape(const Scheme& scheme) { return few_time_analysis(scheme).shape; }

}  // namespace forsmith
