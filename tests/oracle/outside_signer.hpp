#pragma once

#include <filesystem>
#include <string>

#include "schemes/catalogue.hpp"
#include "support/shell.hpp"
#include "tests/support/servers.hpp"

namespace forsmith::testing {

/// A key, and the options that have tests/signer_library/program.cpp sign with it.
class OutsideSigner {
 public:
  explicit OutsideSigner(std::string spec) : spec_(std::move(spec)) {
    folder_.write("key.pub", to_hex(make_scheme(spec_)->generate(from_hex(seed_)).public_key));
  }

  [[nodiscard]] const TemporaryFolder& folder() const { return folder_; }
  [[nodiscard]] std::string command(const std::string& habit) const {
    const auto program = std::filesystem::path(FORSMITH_SIGNER).parent_path() / "tests_signer_program";
    return shell_word(program.string()) + ' ' + spec_ + ' ' + seed_ + ' ' + habit;
  }
  /// SCHEME and the options, for any command line in place of the program's.
  [[nodiscard]] Words running(const std::string& line) const {
    return {spec_, "--signer-command", line, "--public-key", folder_ / "key.pub"};
  }
  [[nodiscard]] Words with(const std::string& habit) const { return running(command(habit)); }

 private:
  std::string spec_;
  std::string seed_ = to_hex(as_bytes("a seed whose three parts differ from one another"));
  TemporaryFolder folder_;
};

}  // namespace forsmith::testing
