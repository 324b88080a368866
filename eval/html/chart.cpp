#include "eval/html/chart.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>

#include <fmt/format.h>

#include "eval/html/markup.hpp"

namespace tavli::eval {
namespace {

/// An axis from one round number to another, and where it lies in the picture.
class Axis {
 public:
  Axis(double least, double most, double from_pixel, double to_pixel)
      : from_pixel_(from_pixel), to_pixel_(to_pixel) {
    const double rough = (most > least ? most - least : 1) / 5;
    const double unit = std::pow(10, std::floor(std::log10(rough)));
    step_ = unit * (rough > 5 * unit ? 10 : rough > 2 * unit ? 5 : rough > unit ? 2 : 1);
    first_ = std::floor(least / step_);
    steps_ = std::max(1, static_cast<int>(std::ceil(most / step_) - first_));
  }

  double pixel(double value) const {
    return std::lerp(from_pixel_, to_pixel_, (value / step_ - first_) / steps_);
  }

  std::vector<double> ticks() const {
    std::vector<double> values;
    for (int i = 0; i <= steps_; ++i) values.push_back((first_ + i) * step_);
    return values;
  }

 private:
  double from_pixel_;
  double to_pixel_;
  double step_;
  double first_;  // In steps.
  int steps_;
};

/// They stay apart for the colour-blind too.
constexpr std::array kColours = {"#1f5fa8", "#e69f00", "#009e73", "#cc79a7",
                                 "#56b4e9", "#d55e00", "#222222", "#999999"};

std::string draw_line(const ChartLine& chart_line, const char* colour, const Axis& x,
                      const Axis& y) {
  std::string line;
  std::string dots;
  for (const ChartPoint& point : chart_line.points) {
    line += fmt::format("{:.1f},{:.1f} ", x.pixel(point.x), y.pixel(point.y));
    if (point.error > 0) {
      dots += fmt::format(R"(<path d="M{:.1f} {:.1f}V{:.1f}" stroke="{}"/>)", x.pixel(point.x),
                          y.pixel(point.y - point.error), y.pixel(point.y + point.error), colour);
    }
    dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>)", x.pixel(point.x),
                        y.pixel(point.y), point.marked ? 4 : 2, point.marked ? "#c62828" : colour);
  }
  return fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="1.5"/>{})",
                     line, colour, dots);
}

std::string draw(const Chart& chart) {
  double low = chart.include_zero ? 0 : std::numeric_limits<double>::infinity();
  double high = -low;
  std::optional<double> right;
  for (const ChartLine& line : chart.lines) {
    for (const ChartPoint& point : line.points) {
      low = std::min(low, point.y - point.error);
      high = std::max(high, point.y + point.error);
      right = std::max(right.value_or(0), point.x);
    }
  }
  if (!right) return R"(<p class="note">Nothing yet.</p>)";
  const Axis x(0, *right, 58, 462);
  const Axis y(low, high, 215, 12);

  std::string svg;
  for (const double tick : y.ticks()) {
    svg += fmt::format(R"(<path d="M58 {0:.1f}H462" stroke="{2}"/>)"
                       R"(<text x="52" y="{0:.1f}" dy="4" text-anchor="end">{1:g}</text>)",
                       y.pixel(tick), tick, tick == 0 ? "#888" : "#e4e4e4");
  }
  for (const double tick : x.ticks()) {
    svg += fmt::format(R"(<text x="{:.1f}" y="233" text-anchor="middle">{:g}</text>)",
                       x.pixel(tick), tick);
  }
  std::string key;
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const char* const colour = kColours[i % kColours.size()];
    svg += draw_line(chart.lines[i], colour, x, y);
    key += fmt::format(R"(<span style="color: {}">●</span> {} )", colour,
                       escape_markup(chart.lines[i].name));
  }
  return fmt::format(R"(<svg viewBox="0 0 480 256" role="img" font-size="12" fill="#444">{})"
                     R"(<text x="260" y="251" text-anchor="middle">{}</text></svg>{})",
                     svg, escape_markup(chart.x_label),
                     chart.lines.size() > 1 ? "<div>" + key + "</div>" : "");
}

}  // namespace

std::string html_chart(const Chart& chart) {
  return fmt::format("<figure><figcaption>{}</figcaption>\n{}\n</figure>\n",
                     escape_markup(chart.title), draw(chart));
}

}  // namespace tavli::eval
