#include "experiments/report/report.hpp"

#include "experiments/report/render.hpp"
#include "python/native/binding.hpp"
#include "python/native/long_call.hpp"
#include "python/native/settings.hpp"

namespace forsmith::python {
namespace {

report::Document make_document(const std::vector<std::string>& schemes, const SettingTexts& texts) {
  if (schemes.empty()) throw InputError("a report needs at least one scheme");
  const Settings settings(texts);
  report::ReportOptions options = report::checked({.schemes = schemes,
                                                   .usage = settings.usage(),
                                                   .required_bits = settings.parsed("require", parse_bits),
                                                   .about_paper = false,
                                                   .prehash = settings.parsed("prehash", Prehash::parse),
                                                   .signer_rate = settings.parsed("signer_rate", parse_per_second),
                                                   .verifier_rate = settings.parsed("verifier_rate", parse_per_second),
                                                   .attacker_rate = settings.parsed("attacker_rate", parse_per_second),
                                                   .gpu_hour_price = settings.parsed("price", parse_number)});
  options.title = settings.text("title").value_or(options.title);
  LongCall call;
  report::Document document;
  call.run([&] {
    if (settings.flag("evidence")) {
      Laboratory laboratory(Backend::fastest, {.stop = call.stop_token()});
      options.evidence = report::forge_relatives(options.schemes, laboratory);
    }
    document = make_report({}, options);
  });
  return document;
}

}  // namespace

void bind_report(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  nb::class_<report::Document>(module, "Document")
      .def("json", report::render_json)
      .def("html", report::render_html, without_gil)
      .def("save", report::write_report, without_gil);
  module.def("report", make_document);
}

}  // namespace forsmith::python
