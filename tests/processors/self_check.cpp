// Signs with every family on every back end of the processor, and prints a digest of each result. It needs no library
// but fmt, so that it can be built for other processors, whose lines must be the same.

#include <fmt/format.h>

#include "schemes/catalogue.hpp"
#include "schemes/hashes/shake.hpp"
#include "schemes/sphincs_plus/sieve_rate.hpp"

int main() try {
  using namespace forsmith;  // NOLINT(google-build-using-namespace)
  const RowHash hash(shake256(Backend::portable));
  for (const char* const spec :
       {"slh-dsa-shake-128f:h=6", "slh-dsa-sha2-128f:h=6", "slh-dsa-sha2-256f:h=4,k=3,a=6",
        "sphincs+-haraka-128f-robust:h=3,k=5", "sphincs+-ascon-128f:h=3,k=5", "sphincs+-skinny-128f:h=2,k=3,a=5,w=4",
        "sphincs-256:h=4,a=8", "sphincs-simpira:h=2,a=8", "picnic-l1-ur:t=70", "picnic-wots-ascon-ascon-n17-fs"}) {
    for (const Backend backend : make_scheme(spec)->backends()) {
      const auto scheme = make_scheme(spec, backend);
      const KeyPair keys = scheme->generate(hash.digest({as_bytes(spec)}, scheme->sizes().seed));
      const Bytes signature = scheme->signer(keys.secret_key)->sign(as_bytes(spec));
      if (!scheme->verify(keys.public_key, as_bytes(spec), signature)) return 1;
      // Making a sieve compares its fused kernel with the ordinary one.
      static_cast<void>(sphincs_plus::measure_sieves(spec, backend, {}, std::chrono::microseconds(1)));
      fmt::print("{} {} {}\n", spec, to_hex(hash.digest({keys.public_key, signature}, 16)), backend_name(backend));
    }
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
