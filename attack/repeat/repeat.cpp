#include "attack/repeat/repeat.hpp"

#include "analysis/patched/models.hpp"
#include "attack/grind/grind.hpp"

namespace forsmith {

constinit const AttackKind repeat_attack = analysed_attack<repeat_facts>(make_attack<Grind, true>);

}  // namespace forsmith
