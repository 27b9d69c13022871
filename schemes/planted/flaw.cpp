#include "schemes/planted/flaw.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "support/errors.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith {
namespace {

/// In the order of FaultDefence.
std::vector<std::string> defence_names() { return {"none", "verify", "sign-twice"}; }

/// In the order of KnownKey.
std::vector<std::string> known_key_names() { return {"zeros", "pk-seed", "pk-root"}; }

template <class Enum>
Enum named_choice(std::string_view typed, const std::vector<std::string>& names, std::string_view what) {
  const auto found = std::ranges::find(names, trimmed(typed));
  if (found == names.end()) {
    throw InputError(fmt::format("the {} '{}' is not one of {}{}", what, printable(typed), join(names, ", "),
                                 did_you_mean(trimmed(typed), names)));
  }
  return static_cast<Enum>(found - names.begin());
}

void set_flaw_value(Flaw& flaw, std::string_view value) {
  if (flaw.kind == FlawKind::truncated_tree) {
    flaw.kept_bits = static_cast<unsigned>(parse_count_between(value, 0, 63));
    return;
  }
  if (flaw.kind == FlawKind::public_r) {
    flaw.prf_key = named_choice<KnownKey>(value, known_key_names(), "key of PRF_msg");
    return;
  }
  if (flaw.kind != FlawKind::faults) throw InputError(fmt::format("the flaw {} takes no value", flaw.name()));
  flaw.fault_rate = parse_number(value);
  if (flaw.fault_rate <= 0 || flaw.fault_rate > 1) {
    throw InputError(fmt::format("the rate of faults is '{}', but must be above 0 and at most 1", printable(value)));
  }
}

}  // namespace

Bytes known_key_bytes(KnownKey key, ByteView public_key) {
  const std::size_t n = public_key.size() / 2;
  if (key == KnownKey::zeros) return Bytes(n);
  return to_bytes(key == KnownKey::pk_seed ? public_key.first(n) : public_key.last(n));
}

std::vector<std::string> flaw_names() {
  return {"shared-fors", "public-r", "faults", "truncated-tree", "fresh-fors", "fixed-r"};
}

std::string Flaw::name() const {
  std::string text = flaw_names()[static_cast<std::size_t>(kind)];
  if (kind == FlawKind::faults) text += fmt::format("={}", fault_rate);
  if (kind == FlawKind::truncated_tree) text += fmt::format("={}", kept_bits);
  if (prf_key != KnownKey::zeros) text += '=' + known_key_names()[static_cast<std::size_t>(prf_key)];
  if (defence != FaultDefence::none) text += ',' + defence_names()[static_cast<std::size_t>(defence)];
  return text;
}

bool Flaw::repeats() const {
  return kind != FlawKind::fresh_fors && (kind != FlawKind::faults || defence == FaultDefence::sign_twice);
}

Flaw parse_flaw(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::size_t comma = lower.find(',');
  const std::string_view setting = std::string_view(lower).substr(0, comma);
  const std::size_t equals = setting.find('=');
  Flaw flaw{.kind = named_choice<FlawKind>(setting.substr(0, equals), flaw_names(), "flaw")};
  if (equals != std::string_view::npos) set_flaw_value(flaw, trimmed(setting.substr(equals + 1)));
  if (comma == std::string::npos) return flaw;
  flaw.defence = named_choice<FaultDefence>(std::string_view(lower).substr(comma + 1), defence_names(), "defence");
  if (flaw.kind == FlawKind::fresh_fors && flaw.defence == FaultDefence::sign_twice) {
    throw InputError("a signer with fresh-fors that signs twice would never release a signature");
  }
  return flaw;
}

}  // namespace forsmith
