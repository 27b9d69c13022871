#pragma once

#include <memory>
#include <span>
#include <vector>

#include "schemes/scheme.hpp"
#include "schemes/sphincs_plus/address.hpp"
#include "schemes/sphincs_plus/parameters.hpp"

namespace forsmith::sphincs_plus {

/// The functions of FIPS 205, section 4.1, for one PK.seed and in batches. They are all that a hash family supplies.
/// Nodes are n bytes each, packed.
class HashSuite : public Interface {
 public:
  explicit HashSuite(const Parameters& parameters) : parameters_(&parameters) {}

  [[nodiscard]] const Parameters& parameters() const { return *parameters_; }

  /// F, H or T, as the length of the inputs says. An output may overwrite its own input.
  virtual void hash(Addresses addresses, Rows inputs, std::uint8_t* out) const = 0;
  virtual void prf(Addresses addresses, ByteView sk_seed, std::uint8_t* out) const = 0;
  virtual void prf_msg(ByteView sk_prf, ByteView opt_rand, const MessageBatch& messages, OutRows out) const = 0;
  virtual void h_msg(Rows r, ByteView pk_root, const MessageBatch& messages, OutRows out) const = 0;

  /// Algorithm 5 for many chains, each from the step in its address. `steps` is in falling order. A family overrides
  /// this only for speed.
  virtual void chains(Addresses starts, std::span<const unsigned> steps, std::uint8_t* nodes) const;

 private:
  const Parameters* parameters_;
};

/// `parameters` must outlive the suite.
[[nodiscard]] std::unique_ptr<HashSuite> make_suite(const Parameters& parameters, ByteView pk_seed, Backend backend);
[[nodiscard]] std::vector<Backend> suite_backends(const Parameters& parameters);

}  // namespace forsmith::sphincs_plus
