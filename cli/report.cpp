#include "experiments/report/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/frame/file_options.hpp"
#include "cli/frame/interruption.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/progress.hpp"
#include "cli/frame/usage_options.hpp"
#include "experiments/report/render.hpp"
#include "support/per_second.hpp"
#include "support/quantity.hpp"
#include "support/shell.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

/// The command line that writes the report again, without the name of the file that it writes.
std::string repeatable_command(const std::vector<std::string>& arguments) {
  std::string line = "forsmith";
  bool names_file = false;
  for (const std::string& word : arguments) {
    if (!names_file && word != "--out" && !word.starts_with("--out=")) line += ' ' + shell_word(word);
    names_file = !names_file && word == "--out";
  }
  return line + " --out FILE";
}

class ReportCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.repeated("SCHEME", options_.schemes, "The schemes of your keys (default: none, and reproduce the paper)");
    options.add("--out FILE", out_, "Its extension sets the format: .html, .md, .json, .csv or .tex").required();
    options.add("--table NAME", table_, "Write only this table, as .csv, .md or .tex");
    declare_usage(options, options_.usage);
    options.add("--require BITS", options_.required_bits, parse_bits,
                "Exit 1 if a scheme ends below this level (default: judge each by its own, and exit 0)");
    options.add("--prehash NAME", options_.prehash, Prehash::parse, "The keys sign digests made with this function");
    options.add("--signer-rate N", options_.signer_rate, parse_per_second,
                "Hashes a second at the signer, to give its costs in seconds");
    options.add("--verifier-rate N", options_.verifier_rate, parse_per_second, "Hashes a second at the verifier");
    options.add("--attacker-rate N", options_.attacker_rate, parse_per_second,
                "Hashes a second of one GPU (default: quoted for an RTX 4090)");
    options.add("--price MONEY", options_.gpu_hour_price, parse_number, "The price of one GPU-hour");
    options.repeated("--audit FILE", signer_files_, "What 'audit --json' printed for one of the schemes");
    options.repeated("--check FILE", signer_files_, "What 'check --json' printed for one of the schemes");
    options.flag("--no-evidence", skips_evidence_, "Do not forge a scaled-down relative of each scheme");
    options.flag("--paper", adds_paper_, "Add the reproduction of ePrint 2021/1298");
    options.add("--results DIR", results_,
                "Records for the reproduction; implies --paper (default: measure for a few seconds)");
    options.add(
        "--cores N", options_.cores,
        [](const std::string& text) {
          return static_cast<double>(parse_count_between(text, 1, std::uint64_t{1} << 53U));
        },
        "A larger machine to give the paper's margins for (default: 1024)");
    options.add("--title TEXT", options_.title, "The report's title");
    options.add("--date TEXT", options_.date, "A date to print (default: none)");
  }

  Exit run(const Invocation& invocation) override {
    report::check_report_path(out_);
    for (const std::string& file : signer_files_) {
      check_files_differ(invocation, {{"--audit or --check", file}}, {{"--out", out_}});
      options_.signer_results.push_back(report::read_signer_result(file));
    }
    options_.about_paper = adds_paper_ || results_ || options_.schemes.empty();
    options_.command_line = repeatable_command(invocation.arguments);
    options_ = report::checked(options_);
    report::Results results;
    if (options_.about_paper) results = results_ ? report::Results::read(*results_) : measure(invocation.backend);
    if (*options_.about_keys && !skips_evidence_ && (!table_ || lower_case(*table_) == "evidence"))
      forge_relatives(invocation.backend);
    const report::Document document = make_report(results, options_);
    if (table_) {
      write_table(document, *table_, out_);
    } else {
      write_report(document, out_);
    }
    const std::vector<std::string>& verdict = document.sections.front().paragraphs;
    const std::string path = printable(out_.string(), 4096);
    Json json = {{"out", path},
                 {"records", results.records().size()},
                 {"verdict", verdict},
                 {"verdicts", verdicts_json(document)}};
    if (document.requirement_met) json["requirement_met"] = *document.requirement_met;
    const std::string source = options_.about_paper ? fmt::format(" from {} records", results.records().size()) : "";
    invocation.print(json, fmt::format("{}\nWrote {}{}.\n", join(verdict, "\n"), path, source));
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

  void forge_relatives(Backend backend) {
    Supervision supervision;
    supervise_from_terminal(supervision);
    Laboratory laboratory(backend, supervision);
    Progress progress("schemes");
    options_.evidence = report::forge_relatives(options_.schemes, laboratory, [&](std::size_t done) {
      progress.update(static_cast<double>(done), static_cast<double>(options_.schemes.size()),
                      "forging scaled-down keys");
    });
  }

  report::ReportOptions options_;
  std::vector<std::string> signer_files_;
  std::optional<std::string> table_;
  bool skips_evidence_ = false;
  bool adds_paper_ = false;
  std::filesystem::path out_;
  std::optional<std::filesystem::path> results_;
};

const Registration<ReportCommand> report_command({
    .name = "report",
    .summary = "Write a security-margin report for your schemes and signing rate",
    .example = "forsmith report slh-dsa-sha2-128s slh-dsa-sha2-128-24 --signatures 2^20 --out report.html",
});

}  // namespace
}  // namespace forsmith::cli
