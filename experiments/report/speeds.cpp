#include <algorithm>

#include "analysis/margin.hpp"
#include "experiments/report/sections.hpp"
#include "experiments/report/templates.hpp"
#include "schemes/catalogue.hpp"

namespace forsmith::report {

std::optional<Section> speed_section(const Results& results) {
  using enum Basis;
  constexpr double signatures = 0x1p32;
  const std::vector<Group> groups = results.of_kind("speed");
  if (groups.empty()) return std::nullopt;
  Table table{"speeds",
              "Sizes and speeds on one thread, beside what a forgery costs.",
              {"grid",
               "scheme",
               {"mean bytes", measured},
               {"keygen", measured},
               {"sign", measured},
               {"verify", measured},
               {"bits at 2^32 signatures", computed}}};
  for (const Group& group : groups) {
    const auto least = [&](std::string_view field) { return time_cell(std::ranges::min(group.all(field))); };
    table.rows.push_back({group.text("grid"), short_name(group.text("scheme")),
                          count_cell(group.mean("signature_bytes").centre), least("keygen_seconds"),
                          least("sign_seconds"), least("verify_seconds"),
                          bits_cell(Margin(*make_scheme(group.text("scheme"))).security_bits(signatures), 1)});
  }
  Section section = prose_section("speeds");
  section.tables.push_back(std::move(table));
  return section;
}

}  // namespace forsmith::report
