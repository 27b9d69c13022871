#pragma once

#include <cstddef>

#include "schemes/picnic/proof.hpp"
#include "schemes/picnic/views.hpp"

namespace forsmith::picnic {

/// Every party's commitment and, under Unruh's transform, its value G. They are listed by repetition and party, as the
/// challenge hashes them.
class Commitments {
 public:
  explicit Commitments(const ProofSystem& system);

  /// Copies in those of the parties that a proof leaves closed.
  void take_unopened(const Proof& proof);
  /// The reverse: points a proof at them.
  void give_unopened(Proof& proof) const;

  /// Picnic 3.0, signing steps 4 and 5.
  void commit(const Views& views);
  /// As `commit`, and returns the challenge hash H_1 once it has absorbed the output shares and both lists. One thread
  /// feeds that hash while the others commit.
  [[nodiscard]] RowHash commit_and_absorb(const Views& views);

  /// One row a repetition, with all three parties in it.
  [[nodiscard]] Rows digests() const { return packed(digests_.data(), parties * system_->set().digest_bytes()); }
  [[nodiscard]] Rows unruh_values() const { return packed(unruh_values_.data(), unruh_offset(1, 0)); }
  [[nodiscard]] ByteView unruh_value(std::size_t repetition, unsigned party) const;

 private:
  [[nodiscard]] std::size_t digest_offset(std::size_t repetition, unsigned party) const;
  [[nodiscard]] std::size_t unruh_offset(std::size_t repetition, unsigned party) const;
  /// Each fills in the entries of one batch of views, and returns that part of its list.
  ByteView compute_digests(const Views& views, std::size_t batch);
  ByteView compute_unruh_values(const Views& views, std::size_t batch);

  const ProofSystem* system_;
  Bytes digests_;
  Bytes unruh_values_;
};

}  // namespace forsmith::picnic
