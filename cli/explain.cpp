#include <nlohmann/json.hpp>

#include "attack/campaign/explanation.hpp"
#include "cli/frame/campaign_place.hpp"
#include "cli/frame/disclosure_json.hpp"
#include "cli/frame/output.hpp"
#include "cli/frame/report_table.hpp"
#include "experiments/report/explained_forgery.hpp"
#include "experiments/report/render.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

class ExplainCommand final : public Command {
 public:
  void declare(Options& options) override {
    place_.declare(options);
    options.add(
        "--target N", target_, [](const std::string& text) { return parse_count_between(text, 1, most_targets); },
        "Which forgery, as its files are numbered (default: 1)");
    options.add("--out FILE", out_, "Also write a page with pictures: .html, or another format that report writes");
  }

  Exit run(const Invocation& invocation) override {
    if (out_) report::check_report_path(*out_);
    const Explanation explanation = explain_forgery(place_.open(), target_, invocation.backend);
    const report::Document page = report::explained_forgery(explanation);
    if (out_) report::write_report(page, *out_);
    invocation.print(json_of(explanation), text_of(page));
    return Exit::yes;
  }

 private:
  static Json json_of(const Explanation& explanation) {
    const CampaignResult& campaign = explanation.campaign;
    const Disclosure& needs = explanation.recipe.needs;
    Json json = {{"scheme", campaign.scheme},
                 {"attack", campaign.attack},
                 {"public_key", to_hex(campaign.public_key)},
                 {"queries", campaign.queries},
                 {"offline_trials", campaign.offline_trials},
                 {"target", explanation.target},
                 {"message", to_hex(explanation.forgery.message)},
                 {"signature", to_hex(explanation.forgery.signature)},
                 {"randomizer", to_hex(explanation.randomizer)}};
    json.update(disclosed_key_json(needs));
    const bool has_chains = needs.kind == Disclosure::Kind::chains;
    for (const ValueSource& source : explanation.sources) {
      json[has_chains ? "steps" : "leaves"].push_back(source.needed.position);
      Json one = disclosed_value_json(needs.kind, source.needed);
      if (has_chains) one["shown_step"] = source.shown;
      one.update({{"query", source.query}, {"message", hex_or_null(source.message)}});
      json["sources"].push_back(std::move(one));
    }
    for (const CoveragePoint& point : explanation.coverage) {
      json["coverage"].push_back(
          {{"queries", point.queries},
           {"needed_known", point.needed_known},
           {"share_known", explanation.recipe.records_are_partial ? Json() : Json(point.share_known)}});
    }
    return json;
  }

  static std::string wrapped(std::string_view paragraph) {
    constexpr std::size_t width = 80;
    std::string text;
    std::size_t line_start = 0;
    for (const std::string_view word : split(paragraph, ' ')) {
      if (!text.empty()) text += text.size() - line_start + word.size() < width ? ' ' : '\n';
      if (text.ends_with('\n')) line_start = text.size();
      text += word;
    }
    return text + '\n';
  }

  /// The page without its pictures.
  static std::string text_of(const report::Document& page) {
    std::string text;
    for (const report::Section& section : page.sections) {
      text += (text.empty() ? "" : "\n") + section.heading + '\n' + std::string(section.heading.size(), '-');
      for (const std::string& paragraph : section.paragraphs) text += '\n' + wrapped(paragraph);
      for (const report::Table& table : section.tables) text += '\n' + aligned_text(table);
    }
    return text;
  }

  CampaignPlace place_;
  std::size_t target_ = 1;
  std::optional<std::filesystem::path> out_;
};

const Registration<ExplainCommand> explain_command({
    .name = "explain",
    .summary = "Show how a campaign's forgery was made",
    .example = "forsmith forge slh-dsa-shake-128f:h=6,d=3 --dir demo\n"
               "forsmith explain --dir demo --out forgery.html",
});

}  // namespace
}  // namespace forsmith::cli
