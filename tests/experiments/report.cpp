#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "experiments/circuit_measurements.hpp"
#include "experiments/report/plot.hpp"
#include "experiments/report/render.hpp"
#include "experiments/report/statistics.hpp"

namespace forsmith::testing {
namespace {

TEST(Statistics, IntervalsMatchTheTables) {
  // Student's t for 99% is 4.604 with 4 degrees of freedom, and 9.925 with 2.
  EXPECT_NEAR(report::mean_interval(std::vector{1.0, 2.0, 3.0, 4.0, 5.0}).high, 3 + 4.604 * std::sqrt(0.5), 0.001);
  const report::Interval slope =
      report::slope_interval(std::vector{0.0, 1.0, 2.0, 3.0}, std::vector{0.0, 2.0, 2.0, 4.0});
  EXPECT_NEAR(slope.centre, 1.2, 1e-12);
  EXPECT_NEAR(slope.high - slope.centre, 9.925 * std::sqrt(0.08), 0.001);
  std::vector<double> ranks(30);
  std::iota(ranks.begin(), ranks.end(), 1);
  const report::Interval median = report::median_interval(ranks);
  EXPECT_EQ(std::tuple(median.low, median.centre, median.high), std::tuple(8, 15.5, 23));
}

TEST(Report, SeriesStayApartWhenTheColoursRunOut) {
  for (const report::Basis basis : {report::Basis::measured, report::Basis::computed}) {
    std::set<std::string> scripts;
    for (std::size_t colour = 0; colour < 18; ++colour)
      scripts.insert(report::Plot{"x", "y", "", {{"one", basis, colour, {{1, 1}}}}}.script());
    EXPECT_EQ(scripts.size(), 18);
  }
}

TEST(Report, UsersTextStaysTextInEveryFormat) {
  using ::testing::HasSubstr;
  using ::testing::Not;
  const std::string text = "=<script>\"a\" & \\input{b}|`c`'\n\xff";
  const report::Plot plot{text, text, "", {{text, report::Basis::computed, 0, {{1, 1}, {2, 2}}}}};
  const report::Document document{
      text, {{text, {text}, {{"plot", text, plot.script()}}, {{"table", text, {"name"}, {{text}}}}}}};
  EXPECT_THAT(render_html(document), Not(HasSubstr("<script")));
  EXPECT_THAT(render_html(document), HasSubstr("=&lt;script&gt;&quot;a&quot; &amp; "));
  EXPECT_THAT(render_markdown(document, "a b"),
              HasSubstr(R"(| =&lt;script&gt;"a" &amp; \\input{b}\|\`c\`'\\x0a\\xff |)"));
  EXPECT_THAT(render_csv(document), HasSubstr(R"("'=<script>""a"" & )"));
  EXPECT_THAT(render_latex(document), Not(HasSubstr("\\input")));
  EXPECT_THAT(plot.script(), Not(HasSubstr("`")));
}

TEST(SlowCircuits, TheLightweightOnesAreFarFromRandomAndLowMcIsNot) {
  const auto measured = [](const picnic::Cipher& cipher) {
    const picnic::CircuitMeasurements figures = measure_circuit(cipher, 1, 8);
    return std::tuple(figures.sbox_inputs / figures.sbox_outputs, figures.affine_outputs,
                      figures.dead_plaintext_bits >= 32);
  };
  EXPECT_EQ(measured(picnic::lowmc_l1), std::tuple(1, 0, false));
  EXPECT_EQ(measured(picnic::reduced_skinny), std::tuple(4, 0, true));
  EXPECT_EQ(measured(picnic::reduced_skinny_figure2), std::tuple(4, 96, true));
  EXPECT_EQ(measured(picnic::reduced_ascon), std::tuple(8, 0, false));
}

}  // namespace
}  // namespace forsmith::testing
