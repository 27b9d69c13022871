#include "experiments/report/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/frame/interruption.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/usage_options.hpp"
#include "experiments/report/render.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

class ReportCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.repeated("SCHEME", options_.schemes, "The schemes to judge (default: the paper's h = 33, and 128f)");
    options.add("--out FILE", out_, "Its extension sets the format: .html, .md, .json, .csv or .tex").required();
    options.add("--results DIR", results_, "Records of experiments (default: measure for a few seconds)");
    declare_usage(options, options_.usage);
    options.add("--require BITS", options_.required_bits, parse_bits,
                "Exit 1 if a scheme ends below this level (default: judge each by its own, and exit 0)");
    options.add(
        "--cores N", options_.cores,
        [](const std::string& text) {
          return static_cast<double>(parse_count_between(text, 1, std::uint64_t{1} << 53U));
        },
        "A larger machine to give margins for (default: 1024)");
    options.add("--title TEXT", options_.title, "The report's title");
  }

  Exit run(const Invocation& invocation) override {
    report::check_report_path(out_);
    options_ = report::checked(options_);
    const report::Results results = results_ ? report::Results::read(*results_) : measure(invocation.backend);
    const report::Document document = make_report(results, options_);
    write_report(document, out_);
    const std::vector<std::string>& verdict = document.sections.front().paragraphs;
    const std::string path = printable(out_.string(), 4096);
    Json json = {{"out", path}, {"records", results.records().size()}, {"verdict", verdict}};
    if (document.requirement_met) json["requirement_met"] = *document.requirement_met;
    invocation.print(json, fmt::format("{}\nWrote {} from {} records.\n", join(std::span(verdict).subspan(1), "\n"),
                                       path, results.records().size()));
    return document.requirement_met.value_or(true) ? Exit::yes : Exit::no;
  }

 private:
  static report::Results measure(Backend backend) {
    print_note("no --results: measuring this machine for a few seconds");
    Supervision supervision;
    supervise_from_terminal(supervision);
    Runner runner(backend, supervision);
    return report::Results::measure_briefly(runner);
  }

  report::ReportOptions options_;
  std::filesystem::path out_;
  std::optional<std::filesystem::path> results_;
};

const Registration<ReportCommand> report_command({
    .name = "report",
    .summary = "Write a security-margin report for your schemes and signing rate",
    .example = "forsmith report slh-dsa-sha2-128f:h=33,d=11 --rate 50/s --lifetime 10y --out report.html",
});

}  // namespace
}  // namespace forsmith::cli
