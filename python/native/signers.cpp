#include "analysis/audit/json.hpp"
#include "analysis/capture/notes.hpp"
#include "attack/campaign/definition.hpp"
#include "forsmith/audit.hpp"
#include "forsmith/campaign.hpp"
#include "oracle/check.hpp"
#include "python/native/binding.hpp"
#include "python/native/long_call.hpp"
#include "python/native/settings.hpp"
#include "support/scratch_folder.hpp"
#include "support/work_watch.hpp"

namespace forsmith::python {
namespace {

/// `sign` and the call must outlive the result.
oracle::SignBytes python_signer(LongCall& call, const nb::callable& sign) {
  return [&call, &sign](ByteView message) {
    Bytes signature;
    call.in_python([&] {
      const nb::object returned = sign(to_python(message));
      if (!nb::isinstance<nb::bytes>(returned) && !nb::isinstance<nb::bytearray>(returned))
        throw nb::type_error("sign must return bytes");
      signature = from_python(nb::bytes(returned));
    });
    return signature;
  };
}

/// It takes the pairs one at a time, so that an iterator of any length fits in memory.
std::string audit_pairs(const std::string& spec, const nb::bytes& public_key, const nb::iterable& pairs,
                        const SettingTexts& texts) {
  const std::optional<double> required = Settings(texts).parsed("require", parse_bits);
  const auto scheme = make_scheme(spec);
  Auditor auditor(*scheme, from_python(public_key), {.level = required});
  std::uint64_t place = 0;
  for (const nb::handle item : pairs) {
    std::pair<nb::bytes, nb::bytes> pair;
    if (!nb::try_cast(item, pair))
      throw InputError(fmt::format("item {} is not a message and a signature, both bytes", place + 1));
    const Bytes message = from_python(pair.first);
    const IssuedSignature issued{
        .origin = {.line = ++place}, .message = message, .signature = from_python(pair.second)};
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const nb::gil_scoped_release released;
    auditor.add(issued);
  }
  return long_call([&] { return json_text(to_json_object(auditor.report(), scheme->name(), required)); });
}

std::string audit_paths(const std::string& spec, const nb::bytes& public_key,
                        const std::vector<std::filesystem::path>& paths, const SettingTexts& texts) {
  const Settings settings(texts);
  const std::optional<double> required = settings.parsed("require", parse_bits);
  const IssuedFiles files{.paths = paths, .prehash = settings.parsed("prehash", Prehash::parse)};
  const Bytes key = from_python(public_key);
  return long_call([&] {
    const auto scheme = make_scheme(spec);
    IssuedNotes notes;
    IssuedListener listener = notes.listener();
    listener.progress = [](std::uint64_t /*items*/) { WorkWatch::check(); };
    Json json = to_json_object(audit(*scheme, key, files, {.level = required}, listener), scheme->name(), required);
    notes.add_json(json);
    return json_text(json);
  });
}

std::string check_function(const std::string& spec, const nb::bytes& public_key, const nb::callable& sign,
                           const SettingTexts& texts) {
  const Settings settings(texts);
  const oracle::CheckOptions options{.signatures = settings.count("signatures", 1, std::uint64_t{1} << 32U),
                                     .max_seconds = settings.parsed("max_time", parse_seconds)};
  const auto scheme = make_scheme(spec);
  LongCall call;
  const oracle::CheckedSigner signer{from_python(public_key), python_signer(call, sign)};
  std::string json;
  call.run([&] { json = json_text(to_json_object(oracle::check_signer(*scheme, signer, options), *scheme)); });
  return json;
}

ForgeRequest forge_request(const Settings& settings) {
  ForgeRequest request{.scheme = settings.text("scheme"),
                       .attack = settings.text("attack"),
                       .targets = made_up_targets(settings.count("targets", 1, most_targets).value_or(0)),
                       .folder = settings.text("folder"),
                       .seed = settings.parsed("seed", from_hex),
                       .limits = {.max_queries = settings.parsed("max_queries", parse_count),
                                  .max_seconds = settings.parsed("max_time", parse_seconds)},
                       .program = {}};
  if (const auto memory = settings.parsed("memory", parse_size))
    request.limits.memory_bytes = static_cast<double>(*memory);
  request.flaw = settings.parsed("flaw", parse_flaw);
  return request;
}

std::string forge_as_json(const SettingTexts& texts, const std::vector<nb::bytes>& messages,
                          const std::optional<nb::callable>& sign, const std::optional<nb::callable>& progress) {
  const Settings settings(texts);
  ForgeRequest request = forge_request(settings);
  for (auto message = messages.rbegin(); message != messages.rend(); ++message)
    request.targets.insert(request.targets.begin(), from_python(*message));
  std::optional<ScratchFolder> scratch;
  if (!request.folder) request.folder = scratch.emplace().path() / "campaign";

  LongCall call;
  request.supervision.stop = call.stop_token();
  request.supervision.warn = [&](const std::string& line) {
    call.in_python([&] {
      if (PyErr_WarnEx(PyExc_RuntimeWarning, line.c_str(), 2) != 0) throw nb::python_error();
    });
  };
  request.engine = open_engine(settings.parsed("device", parse_device).value_or("auto"), request.supervision.warn);
  if (sign) request.signer.function = python_signer(call, *sign);
  request.signer.public_key = settings.parsed("public_key", from_hex).value_or(Bytes());
  if (progress) {
    request.progress = [&](const CampaignResult& now) {
      call.in_python([&] { (*progress)(json_text(to_json_object(now))); });
    };
  }
  std::string json;
  call.run([&] { json = json_text(to_json_object(forge(request))); });
  return json;
}

}  // namespace

void bind_signers(nb::module_& module) {
  module.def("audit_pairs", audit_pairs);
  module.def("audit_paths", audit_paths);
  module.def("check", check_function);
  module.def("forge", forge_as_json, nb::arg("settings"), nb::arg("messages"), nb::arg("sign").none(),
             nb::arg("progress").none());
}

}  // namespace forsmith::python
