#include <nlohmann/json.hpp>

#include "cli/frame/command.hpp"
#include "cli/frame/output.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/scheme_json.hpp"
#include "support/quantity.hpp"
#include "support/text.hpp"

namespace forsmith::cli {
namespace {

class SchemesCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.add("SCHEME", spec_, "NAME[:key=value,...]; without it, every named set is listed");
  }

  Exit run(const Invocation& invocation) override {
    if (spec_) {
      invocation.print(scheme_json(*make_scheme(*spec_, invocation.backend)));
    } else {
      list(invocation);
    }
    return Exit::yes;
  }

 private:
  static void list(const Invocation& invocation) {
    Json described = Json::array();
    Table table({"scheme", "parameters", "public key", "signature", "back ends"});
    for (const std::string& name : scheme_names()) {
      const auto scheme = make_scheme(name, invocation.backend);
      described.push_back(scheme_json(*scheme));
      described.back()["name"] = name;
      const std::string spec = scheme->name();
      const std::size_t colon = spec.find(':');
      table.add({name, colon == std::string::npos ? "" : spec.substr(colon + 1),
                 format_count(static_cast<double>(scheme->sizes().public_key)),
                 format_count(static_cast<double>(scheme->sizes().signature)),
                 join(backend_names(scheme->backends()), " ")});
    }
    invocation.print({{"schemes", described}}, table.text());
  }

  std::optional<std::string> spec_;
};

const Registration<SchemesCommand> schemes_command({
    .name = "schemes",
    .summary = "List the schemes, or show one's parameters and sizes",
    .example = "forsmith schemes slh-dsa-shake-128f:h=12,d=3",
});

}  // namespace
}  // namespace forsmith::cli
