#pragma once

#include <gtest/gtest.h>

#include <cstddef>

#include "attack/campaign/result.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::testing {

/// Expects a forgery for each of so many targets, which the verifier of `spec` accepts.
inline void expect_valid_forgeries(const CampaignResult& result, std::string_view spec, std::size_t targets) {
  EXPECT_EQ(result.forgeries.size(), targets) << spec << ' ' << result.attack << ": " << result.reason;
  const auto scheme = make_scheme(spec);
  for (const Forgery& forgery : result.forgeries) {
    EXPECT_TRUE(scheme->verify(result.public_key, forgery.message, forgery.signature));
  }
}

}  // namespace forsmith::testing
