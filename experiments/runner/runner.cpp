#include "experiments/runner/runner.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <set>

#include "experiments/circuit_measurements.hpp"
#include "experiments/scheme_speed.hpp"
#include "schemes/catalogue.hpp"
#include "support/file_lock.hpp"
#include "support/text.hpp"
#include "support/version.hpp"
#include "support/work_watch.hpp"

namespace forsmith {
namespace {

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name") || line.starts_with("CPU part"))
      return std::string(trimmed(std::string_view(line).substr(line.find(':') + 1)));
  }
  return "unknown";
}

Backend backend_in_use(const Scheme& scheme, Backend ceiling) {
  for (const Backend backend : scheme.backends()) {
    if (backend <= ceiling) return backend;
  }
  return Backend::portable;
}

void record_speed(const Scheme& scheme, const PlannedRun& run, RunRecord& record) {
  const SchemeSpeed speed = measure_speeds(std::array{&scheme}, run.trial.seed, run.samples).front();
  record.set("keygen_seconds", speed.keygen_seconds)
      .set("sign_seconds", speed.sign_seconds)
      .set("verify_seconds", speed.verify_seconds);
  record.set("signature_bytes", speed.mean_signature_bytes).set("threads", 1);
}

void record_circuit(const Scheme& scheme, const PlannedRun& run, RunRecord& record) {
  if (picnic::cipher_of(scheme) == nullptr) throw InputError(fmt::format("{} has no circuit", scheme.name()));
  const picnic::Cipher& cipher = *picnic::cipher_of(scheme);
  const picnic::CircuitMeasurements measured =
      measure_circuit(cipher, load_big_endian(run.trial.seed.data(), 8), run.samples);
  record.set("cipher", cipher.name)
      .set("key_avalanche", measured.key_avalanche)
      .set("plaintext_avalanche", measured.plaintext_avalanche);
  for (const auto& [field, count] : {std::pair{"sbox_inputs", measured.sbox_inputs},
                                     {"sbox_outputs", measured.sbox_outputs},
                                     {"dead_key_bits", measured.dead_key_bits},
                                     {"dead_plaintext_bits", measured.dead_plaintext_bits},
                                     {"affine_outputs", measured.affine_outputs}}) {
    record.set(field, static_cast<double>(count));
  }
}

/// The records of a folder, which it holds against other experiments.
class RecordLog {
 public:
  explicit RecordLog(const std::filesystem::path& folder) : path_(records_path(folder)) {
    make_folder(folder);
    file_ = lock_file(path_, std::chrono::milliseconds(500));
    if (!file_) throw InputError(fmt::format("another experiment is running in {}", quoted_path(folder)));
    std::size_t whole_bytes = 0;
    for (const RunRecord& record : read_run_records(path_, &whole_bytes)) ids_.insert(record.text("id"));
    const auto end = static_cast<off_t>(whole_bytes);
    char last = '\n';
    if (::ftruncate(file_.get(), end) != 0 || (end > 0 && ::pread(file_.get(), &last, 1, end - 1) != 1))
      throw_file_error("write", path_);
    ::lseek(file_.get(), 0, SEEK_END);
    if (last != '\n') write_all(file_, as_bytes("\n"), path_);
  }

  [[nodiscard]] bool has(const PlannedRun& run) const { return ids_.contains(run.id()); }

  void append(const RunRecord& record) {
    write_all(file_, as_bytes(record.line()), path_);
    if (::fdatasync(file_.get()) != 0) throw_file_error("write", path_);
  }

 private:
  std::filesystem::path path_;
  FileDescriptor file_;
  std::set<std::string> ids_;
};

}  // namespace

RunRecord Runner::run(const PlannedRun& run, const std::function<void()>& tick) {
  if (supervision_.stop.stop_requested()) throw Interrupted();
  static const std::string processor = processor_name();
  const auto scheme = make_scheme(run.trial.scheme, backend_);
  RunRecord record;
  record.set("id", run.id()).set("grid", run.grid).set("kind", run_kind_name(run.kind)).set("scheme", run.trial.scheme);
  record.set("mitigation", run.mitigation)
      .set("seed", to_hex(run.trial.seed))
      .set("repetition", static_cast<double>(run.repetition));
  record.set("backend", backend_name(backend_in_use(*scheme, backend_)))
      .set("processor", processor)
      .set("commit", commit());
  for (const auto& [name, value] : scheme->parameters()) {
    if (name.size() == 1) record.set(name, static_cast<double>(value));
  }
  if (run.trial.flaw) record.set("flaw", run.trial.flaw->name());
  if (run.samples > 0) record.set("samples", static_cast<double>(run.samples));

  if (run.kind == RunKind::speed) {
    const WorkWatch watch({.stop = supervision_.stop});
    record_speed(*scheme, run, record);
  } else if (run.kind == RunKind::circuit) {
    record_circuit(*scheme, run, record);
  } else {
    if (!laboratory_) laboratory_.emplace(backend_, supervision_);
    const LabResult result = laboratory_->run(run.trial, [&](const CampaignResult& /*running*/) {
      if (tick) tick();
    });
    record.set_campaign(result).set("cpu_seconds", result.cpu_seconds);
  }
  return record;
}

ExperimentProgress run_experiment(const Experiment& experiment, const std::filesystem::path& folder, Runner& runner,
                                  const std::function<void(const ExperimentProgress&, const PlannedRun&)>& progress) {
  RecordLog log(folder);
  ExperimentProgress state{.total = experiment.runs.size()};
  for (const PlannedRun& run : experiment.runs) state.earlier += log.has(run) ? 1 : 0;
  for (const PlannedRun& run : experiment.runs) {
    if (log.has(run)) continue;
    progress(state, run);
    log.append(runner.run(run, [&] { progress(state, run); }).set("experiment", experiment.name));
    ++state.done;
  }
  return state;
}

}  // namespace forsmith
