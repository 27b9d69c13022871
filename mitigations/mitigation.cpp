#include "mitigations/mitigation.hpp"

#include "mitigations/patch.hpp"

namespace forsmith::sphincs_plus {

std::string_view mitigation_name(Mitigation mitigation) {
  return mitigation == Mitigation::none ? "none" : std::string_view(few_time_variant(mitigation).value);
}

/// Runs before any other start-up code. target.cmake makes the linker keep it in every program that links this library.
extern "C" [[gnu::constructor(101)]] void forsmith_register_mitigations() {
  const auto add = [](Mitigation number, const char* name, std::shared_ptr<const FewTimePart> part) {
    register_few_time_variant({"mitigation", name, std::move(part)}, number);
  };
  add(Mitigation::pk_index, "pk-index", std::make_shared<Patch>(Patch::Selector::public_key));
  add(Mitigation::extra_tree, "extra-tree", std::make_shared<Patch>(Patch::Selector::extra_root));
}

}  // namespace forsmith::sphincs_plus
