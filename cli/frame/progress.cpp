#include "cli/frame/progress.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/frame/output.hpp"
#include "support/quantity.hpp"

namespace forsmith::cli {
namespace {

constexpr std::chrono::milliseconds bar_interval{200};
constexpr std::chrono::milliseconds line_interval{3000};

std::string progress_bar(double done, double total) {
  constexpr std::size_t cells = 16;
  if (total <= 0) return "";
  const auto filled = static_cast<std::size_t>(std::clamp(done / total, 0.0, 1.0) * cells);
  return fmt::format("[{:{}}] ", std::string(filled, '#'), cells);
}

std::string describe_progress(std::string_view unit, double done, double total, double rate) {
  std::string text = format_count(done);
  if (total > 0) text += " of " + format_count(total);
  text += fmt::format(" {}, {}", unit, format_rate(rate));
  if (total > done && rate > 0) text += fmt::format(", {} left", format_seconds((total - done) / rate));
  return text;
}

}  // namespace

Progress::Progress(std::string unit) : unit_(std::move(unit)), on_terminal_(terminal_width() > 0) {}

Progress::~Progress() {
  if (on_terminal_ && last_shown_ != first_time_) show_status_line("");
}

void Progress::update(double done, double total, std::string_view detail) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (!first_done_) {
    first_done_ = done;
    first_time_ = last_shown_ = now;
    return;
  }
  if (now - last_shown_ < (on_terminal_ ? bar_interval : line_interval)) return;
  last_shown_ = now;

  const double rate = (done - *first_done_) / std::chrono::duration<double>(now - first_time_).count();
  std::string line = describe_progress(unit_, done, total, rate);
  if (!detail.empty()) line += fmt::format(", {}", detail);
  if (on_terminal_) {
    show_status_line(fit_progress_line(progress_bar(done, total) + line, terminal_width() - 1));
  } else {
    print_note(line);
  }
}

std::string_view fit_progress_line(std::string_view line, std::size_t width) {
  if (line.size() <= width) return line;
  if (const std::size_t clause = line.rfind(", ", width); clause != std::string_view::npos)
    return line.substr(0, clause);
  const std::size_t word = line.rfind(' ', width);
  return line.substr(0, word == std::string_view::npos ? 0 : word);
}

HashingProgress::HashingProgress(std::string activity, double hashes)
    : activity_(std::move(activity)),
      watch_({.progress = [this, hashes](double done, double begun) { update(done, std::max(hashes, begun)); }}) {}

void HashingProgress::update(double done, double total) {
  constexpr double seconds_to_measure = 1;
  constexpr double seconds_worth_telling = 5;
  const double elapsed = std::chrono::duration<double>(Clock::now() - began_).count();
  const double predicted = elapsed * total / done;
  if (elapsed >= seconds_to_measure && predicted >= seconds_worth_telling && !has_predicted_.exchange(true)) {
    print_note(fmt::format("{} takes {} hashes, about {} at the present rate", activity_, format_count(total),
                           format_seconds(predicted)));
  }
  progress_.update(done, total);
}

}  // namespace forsmith::cli
