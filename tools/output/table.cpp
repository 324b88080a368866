#include "tools/output/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/support/text.hpp"
#include "tools/output/terminal.hpp"

namespace tavli::tools {

std::string format_table(const std::vector<Row>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string table;
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      const bool left = alignment[std::min(i, alignment.size() - 1)] == 'l';
      line += "  " + (left ? row[i] + padding : padding + row[i]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    table += paint(line, &row == rows.data() ? Ink::kBold : Ink::kPlain) + '\n';
  }
  return table;
}

std::string csv_text(std::string_view text) {
  const bool formula = trim(text).find_first_of("=+-@") == 0;
  return fmt::format("\"{}{}\"", formula ? "'" : "", replace_all(printable(text), "\"", "\"\""));
}

std::string format_equity(double value) {
  return fmt::format("{:+.3f}", std::abs(value) < 0.0005 ? 0 : value);
}

}  // namespace tavli::tools
