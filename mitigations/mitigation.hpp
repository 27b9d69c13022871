#pragma once

#include <cstdint>
#include <string_view>

namespace forsmith::sphincs_plus {

/// The numbers of the patches, which a spec names with `mitigation=`.
enum class FewTimeKind : std::uint8_t { none, pk_index, extra_tree };
using Mitigation = FewTimeKind;

/// `none`, `pk-index` or `extra-tree`.
[[nodiscard]] std::string_view mitigation_name(Mitigation mitigation);

}  // namespace forsmith::sphincs_plus
