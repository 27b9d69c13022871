#pragma once

#include <functional>
#include <string>
#include <vector>

namespace forsmith::testing {

/// Gives `parse` the samples, which it must accept, and then seeded mutations of them. It must either return or throw
/// InputError or EnvironmentError, and must refuse some. Memory errors show in the build with sanitizers.
///
/// The mutations are the same in every run. A few hundred are tried, and more until FORSMITH_FUZZ_SECONDS have passed.
/// Mutations also insert `words`, which should be the tokens of the format.
void fuzz(const std::vector<std::string>& samples, const std::function<void(const std::string&)>& parse,
          const std::vector<std::string>& words = {});

/// Throws InputError unless `is_accepted`, for a parser that refuses by returning nothing.
void refuse_unless(bool is_accepted);

}  // namespace forsmith::testing
