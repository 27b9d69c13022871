#include "analysis/audit/origins.hpp"

namespace forsmith {

std::uint32_t Origins::add(const Origin& origin) {
  if (files_.empty() || files_.back() != origin.file.native()) files_.push_back(origin.file.native());
  lines_.emplace_back(files_.size() - 1, origin.line);
  return static_cast<std::uint32_t>(lines_.size() - 1);
}

Origin Origins::operator[](std::uint32_t number) const { return {files_[lines_[number].first], lines_[number].second}; }

}  // namespace forsmith
