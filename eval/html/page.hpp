#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tavli::eval {

/// A whole HTML page that needs no other file and runs no script. The title is text, and the body
/// is markup.
std::string html_page(std::string_view title, std::string_view body);

/// A table of text. The first row is the head.
std::string html_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace tavli::eval
