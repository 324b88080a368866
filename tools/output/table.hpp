#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tavli::tools {

using Row = std::vector<std::string>;

/// Rows in aligned columns, the first row being the head. `alignment` has an `l` or an `r` for each
/// column; its last letter serves for any further ones.
std::string format_table(const std::vector<Row>& rows, std::string_view alignment);

/// For spreadsheets (RFC 4180). Text that one would run as a formula gets an apostrophe before it.
std::string csv_text(std::string_view text);

/// Three decimals and a sign: `+0.071`.
std::string format_equity(double value);

}  // namespace tavli::tools
