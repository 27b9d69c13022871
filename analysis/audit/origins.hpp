#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <utility>

#include "analysis/capture/issued.hpp"

namespace forsmith {

/// Numbers the origins of signatures, and stores a file's name once for all its lines.
class Origins {
 public:
  std::uint32_t add(const Origin& origin);
  [[nodiscard]] Origin operator[](std::uint32_t number) const;
  [[nodiscard]] std::size_t size() const { return lines_.size(); }

 private:
  std::deque<std::string> files_;
  std::deque<std::pair<std::size_t, std::uint64_t>> lines_;
};

}  // namespace forsmith
