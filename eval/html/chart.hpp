#pragma once

#include <string>
#include <vector>

namespace tavli::eval {

struct ChartPoint {
  double x = 0;
  double y = 0;
  double error = 0;     ///< Drawn as a bar to either side.
  bool marked = false;  ///< Drawn larger, in red.
};

struct ChartLine {
  std::string name;  ///< For the key, which a chart of several lines has.
  std::vector<ChartPoint> points;
};

struct Chart {
  std::string title;
  std::string x_label;
  std::vector<ChartLine> lines;
  bool include_zero = true;
};

/// A line chart, as an HTML figure with the SVG inside.
std::string html_chart(const Chart& chart);

}  // namespace tavli::eval
