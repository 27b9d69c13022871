#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "experiments/report/document.hpp"

namespace forsmith::report {

struct Point {
  double x = 0;
  double y = 0;
  /// The interval of a measured point.
  double low = y;
  double high = y;
};

/// The basis sets the look: measured values are filled points with intervals, computed ones a solid line, extrapolated
/// ones a dashed line, simulated ones a dotted line, and quoted ones crosses.
struct Series {
  /// Empty to leave it out of the key.
  std::string title;
  Basis basis = Basis::measured;
  std::size_t colour = 0;
  std::vector<Point> points{};
};

struct Plot {
  std::string x_label;
  std::string y_label;
  /// More lines of gnuplot. No text of a user's goes here.
  std::string settings{};
  std::vector<Series> series{};

  [[nodiscard]] std::string script() const;
};

/// A grid of labelled boxes.
struct Matrix {
  struct Box {
    std::size_t row;
    std::size_t column;
    std::string verdict;
    std::string detail;
    bool is_bad;
  };

  std::string x_label;
  std::string y_label;
  std::vector<std::string> columns{};
  std::vector<std::string> rows{};
  std::vector<Box> boxes{};

  [[nodiscard]] std::string script() const;
};

/// A `Plot`'s figure, laid out for a phone's screen. Nothing for another figure.
[[nodiscard]] std::optional<Figure> narrow_form(const Figure& figure);

/// Runs gnuplot, and returns the `svg` element. Throws EnvironmentError if that fails.
[[nodiscard]] std::string draw_svg(const Figure& figure);

}  // namespace forsmith::report
