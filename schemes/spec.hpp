#pragma once

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace forsmith {

/// `NAME[:key=value,...]` as typed, in lower case and without spaces.
class SchemeSpec {
 public:
  explicit SchemeSpec(std::string_view text);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Throws InputError if the spec has any other key.
  void allow_keys(const std::vector<std::string>& keys) const;
  void allow_keys(std::initializer_list<std::string> keys) const { allow_keys(std::vector(keys)); }
  [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
  /// Throws InputError if the value is not a whole number in the range.
  [[nodiscard]] std::optional<unsigned> number(std::string_view key, unsigned least, unsigned most) const;

 private:
  std::string name_;
  std::map<std::string, std::string, std::less<>> values_;
};

/// The greatest height of a few-time key's tree, or of one layer of a hypertree.
constexpr unsigned tallest_tree = 30;

/// Throws InputError unless a hypertree of height `h` splits into `d` equal layers that are not too tall.
void require_equal_layers(unsigned h, unsigned d);

/// The number of layers for a hypertree of height `h`: the divisor whose subtree height is nearest to
/// `usual_subtree_height`, the lower height on a tie.
[[nodiscard]] unsigned nearest_layer_count(unsigned h, unsigned usual_subtree_height);

}  // namespace forsmith
