// Stands in for someone else's signing program, with whatever bug the test asks for.
//
// Usage: tests_signer_program SCHEME SEED HABIT [MESSAGE_FILE SIGNATURE_FILE]
// Without files it reads one hex message a line, and writes one hex signature a line. HABIT is a flaw that
// `parse_flaw` reads, or one of the words in `sign_with_habit`. A `+` before it makes the signer hedge.

#include <iostream>
#include <string>
#include <vector>

#include "schemes/catalogue.hpp"
#include "schemes/planted/planted.hpp"
#include "schemes/sphincs_plus/sphincs_plus.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace {

using namespace forsmith;  // NOLINT(google-build-using-namespace)

class HabitualSigner {
 public:
  HabitualSigner(const std::string& spec, const std::string& seed, const std::string& habit)
      : hedges_(habit.starts_with('+')), habit_(habit.substr(hedges_ ? 1 : 0)), scheme_(make_scheme(spec)) {
    for (const std::string& flaw : flaw_names()) {
      if (habit_.starts_with(flaw)) scheme_ = plant_flaw(std::move(scheme_), parse_flaw(habit_), random_bytes(16));
    }
    keys_ = scheme_->generate(from_hex(seed));
    signer_ = scheme_->signer(keys_.secret_key);
  }

  Bytes sign_with_habit(Bytes message) {
    if (habit_ == "cuts-long") message.resize(std::min<std::size_t>(message.size(), 1024));
    if (habit_ == "stops-at-zero") message = to_bytes(as_text(message).substr(0, as_text(message).find('\0')));
    if (habit_ == "refuses-long" && message.size() > 4096) throw InputError("the token takes 4,096 bytes");
    const SignOptions options{.framing = {.internal = habit_ == "internal"}, .hedged = hedges_};
    Bytes signature = signer_->sign(message, options);
    while (habit_ == "picks-r" && instance_of(message, signature).leaf % 2 == 1) {
      signature = signer_->sign(message, {.hedged = true});
    }
    if (habit_ == "corrupts" && ++signed_ % 10 == 0) signature.back() ^= 1;
    return signature;
  }

 private:
  [[nodiscard]] sphincs_plus::Position instance_of(const Bytes& message, const Bytes& signature) const {
    const auto& scheme = static_cast<const sphincs_plus::SphincsPlus&>(*scheme_);
    return scheme.open_fors(scheme.read_public_key(keys_.public_key), scheme.frame(message), signature).instance;
  }

  bool hedges_;
  std::string habit_;
  std::unique_ptr<Scheme> scheme_;
  KeyPair keys_;
  std::unique_ptr<Signer> signer_;
  unsigned signed_ = 0;
};

}  // namespace

int main(int count, char** arguments) {
  try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    HabitualSigner signer(words.at(0), words.at(1), words.at(2));
    if (words.size() > 3) {
      write_file(words.at(4), signer.sign_with_habit(read_file(words.at(3), 1U << 24U)));
      return 0;
    }
    for (std::string line; std::getline(std::cin, line);) {
      std::cout << to_hex(signer.sign_with_habit(from_hex(line))) << std::endl;
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
