#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "experiments/laboratory.hpp"

namespace forsmith {

struct MatrixOptions {
  /// An unpatched SPHINCS+ set. The default has k * a above 64, so that no candidate is accepted by chance.
  std::string scheme = "slh-dsa-shake-128f:h=4,d=2,k=22,a=3";
  std::size_t targets = 1000;
  Bytes seed{};
  /// What the budget, the larger FORS and FORS+C must keep. By default, three quarters of what one signature could
  /// leave.
  std::optional<double> bits{};
  /// For each campaign.
  std::optional<double> max_seconds{};
};

/// A signer under test: the control, or the control with one change.
struct Defence {
  /// `none`, `pk-index`, `extra-tree`, `budget`, `larger-fors` or `fors+c`. For a flawed signer: `none`, `budget`,
  /// `verify` or `sign-twice`.
  std::string mitigation;
  std::string scheme;
  std::optional<std::uint64_t> budget{};
  /// The flaw that is planted in the signer, with any check that the signer makes.
  std::optional<Flaw> flaw{};
};

/// One campaign of the matrix.
struct MatrixCell {
  Defence defence;
  std::string attack;
};

/// `forged`; `resisted`, for the effort made; or `untested`, if the clock ended the campaign before it could forge.
/// `reason` is the campaign's own.
[[nodiscard]] std::string_view matrix_outcome(bool has_forged, std::string_view reason);

struct MatrixRow {
  Defence defence;
  LabResult result;

  [[nodiscard]] std::string_view outcome() const { return matrix_outcome(!result.forgeries.empty(), result.reason); }
};

/// Every defence against every attack that can be run on it.
class MitigationMatrix {
 public:
  /// The attacks of the first release, for programs that loop over them. `cells` has those of the registry.
  static constexpr std::array<std::string_view, 4> attacks = {"splice", "grind", "wots-reuse", "repeat"};

  /// Throws InputError if the scheme does not suit, or would take over a day, or cannot even sign in the time allowed.
  explicit MitigationMatrix(MatrixOptions options);

  [[nodiscard]] const std::vector<Defence>& defences() const { return defences_; }
  /// Each flaw under each defence. They share one set, which is tall enough to have a useful budget.
  [[nodiscard]] const std::vector<Defence>& flawed_signers() const { return flawed_signers_; }
  /// The defences against every attack on a sound signer, then each flawed signer against the attack on its flaw.
  [[nodiscard]] std::vector<MatrixCell> cells() const;
  /// The queries of each attack that breaks the control, against every defence: enough to forge all its targets.
  [[nodiscard]] std::uint64_t equal_queries() const { return equal_queries_; }
  [[nodiscard]] double bits() const { return bits_; }
  /// The limit on each campaign.
  [[nodiscard]] double max_seconds() const { return options_.max_seconds.value(); }

  [[nodiscard]] LabCampaign trial(const Defence& defence, std::string_view attack) const;

  /// One sentence for each defence, and for each that was tried on flawed signers, from the rows alone.
  [[nodiscard]] std::vector<std::string> verdict(const std::vector<MatrixRow>& rows) const;

 private:
  /// Refuses a scheme that is too slow, and sets the default limit on each campaign.
  void limit_time();
  /// Adds the budget, the larger FORS and FORS+C, each sized to keep `bits()`.
  void add_sized_defences(const Scheme& control);
  void add_flawed_signers(const Scheme& control);
  [[nodiscard]] std::string subject(const Defence& defence) const;

  MatrixOptions options_;
  std::uint64_t equal_queries_ = 0;
  double bits_ = 0;
  std::vector<Defence> defences_;
  std::vector<Defence> flawed_signers_;
};

}  // namespace forsmith
