#include "forsmith/scheme.hpp"
#include "python/native/binding.hpp"
#include "python/native/long_call.hpp"

namespace forsmith::python {
namespace {

std::pair<nb::bytes, nb::bytes> keygen(const Scheme& scheme, const std::optional<nb::bytes>& seed) {
  const Bytes seed_bytes = seed ? from_python(*seed) : random_bytes(scheme.sizes().seed);
  const KeyPair keys = long_call([&] { return scheme.generate(seed_bytes); });
  return {to_python(keys.secret_key), to_python(keys.public_key)};
}

nb::bytes sign_message(const Scheme& scheme, const nb::bytes& secret_key, const nb::bytes& message,
                       const nb::bytes& context, bool deterministic) {
  const SecretKey key(from_python(secret_key));
  const Bytes bytes = from_python(message);
  const SignOptions options{.framing = {from_python(context)}, .hedged = !deterministic && scheme.can_hedge()};
  return to_python(long_call([&] { return sign(scheme, key, bytes, options).bytes(); }));
}

bool verify_signature(const Scheme& scheme, const nb::bytes& public_key, const nb::bytes& message,
                      const nb::bytes& signature, const nb::bytes& context) {
  const PublicKey key(from_python(public_key));
  const Bytes bytes = from_python(message);
  const Signature claimed(from_python(signature));
  const Framing framing{from_python(context)};
  const nb::gil_scoped_release released;
  return verify(scheme, key, bytes, claimed, framing);
}

}  // namespace

void bind_schemes(nb::module_& module) {
  nb::class_<Scheme>(module, "Scheme")
      .def("name", &Scheme::name)
      .def("parameters", &Scheme::parameters)
      .def("sizes",
           [](const Scheme& scheme) {
             const Sizes sizes = scheme.sizes();
             return json_text({{"seed", sizes.seed},
                               {"secret_key", sizes.secret_key},
                               {"public_key", sizes.public_key},
                               {"signature", sizes.signature}});
           })
      .def("keygen", keygen, nb::arg("seed").none())
      .def("sign", sign_message)
      .def("verify", verify_signature);
  module.def("make_scheme", [](const std::string& spec) { return make_scheme(spec); });
  module.def("scheme_names", scheme_names);
}

}  // namespace forsmith::python
