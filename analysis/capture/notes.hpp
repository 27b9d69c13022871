#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>
#include <vector>

#include "analysis/capture/issued.hpp"

namespace forsmith {

/// Keeps what `read_issued` says of single items, for a result.
struct IssuedNotes {
  struct List {
    static constexpr std::size_t most_listed = 1000;

    std::vector<std::pair<Origin, std::string>> first{};
    std::uint64_t count = 0;

    /// Returns whether the item is among the first, which are listed.
    bool add(const Origin& origin, const std::string& text);
  };

  List bad{};
  List skipped{};

  /// A listener that fills the two lists. It must not outlive this object.
  [[nodiscard]] IssuedListener listener();
  /// Adds `bad_records`, `skipped` and `skipped_files`.
  void add_json(nlohmann::ordered_json& result) const;
};

}  // namespace forsmith
