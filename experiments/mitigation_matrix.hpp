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
  /// What the budget and the larger FORS must keep. By default, three quarters of what one signature could leave.
  std::optional<double> bits{};
  /// For each campaign.
  std::optional<double> max_seconds{};
};

/// A signer under test: the control, or the control with one change.
struct Defence {
  /// `none`, `pk-index`, `extra-tree`, `budget` or `larger-fors`.
  std::string mitigation;
  std::string scheme;
  std::optional<std::uint64_t> budget{};
};

struct MatrixRow {
  Defence defence;
  LabResult result;

  [[nodiscard]] std::string_view outcome() const { return result.forgeries.empty() ? "resisted" : "forged"; }
};

/// Every defence against every attack on SPHINCS+.
class MitigationMatrix {
 public:
  static constexpr std::array<std::string_view, 4> attacks = {"splice", "grind", "wots-reuse", "repeat"};

  /// Throws InputError if the scheme does not suit, or would take over a day.
  explicit MitigationMatrix(MatrixOptions options);

  [[nodiscard]] const std::vector<Defence>& defences() const { return defences_; }
  /// What `splice` and `grind` are given against every defence: enough to forge all the control's targets.
  [[nodiscard]] std::uint64_t equal_queries() const { return equal_queries_; }
  [[nodiscard]] double bits() const { return bits_; }

  [[nodiscard]] LabCampaign trial(const Defence& defence, std::string_view attack) const;

  /// One sentence for each defence, from the rows alone.
  [[nodiscard]] std::vector<std::string> verdict(const std::vector<MatrixRow>& rows) const;

 private:
  MatrixOptions options_;
  std::uint64_t equal_queries_ = 0;
  double bits_ = 0;
  std::vector<Defence> defences_;
};

}  // namespace forsmith
