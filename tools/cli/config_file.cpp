#include "tools/cli/config_file.hpp"

#include <set>

#include "engine/support/error.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"

namespace tavli::tools {
namespace {

constexpr std::size_t kMaxConfigBytes = 1 << 16;

bool is_comment(std::string_view text) {
  return text.empty() || text.starts_with('#') || text.starts_with(';');
}

/// The value in quotes and without any comment, so that CLI11 takes it whole.
std::string clean_value(std::string_view value) {
  if (value.starts_with('"') || value.starts_with('\'')) {
    const auto close = value.find(value.front(), 1);
    if (close == std::string_view::npos || !is_comment(trim(value.substr(close + 1)))) {
      throw InputError("its quotes do not enclose the whole value");
    }
    value = value.substr(1, close - 1);
  } else {
    value = trim(value.substr(0, std::min(value.find(" #"), value.find(" ;"))));
  }
  if (value.empty()) throw InputError("the value is missing");
  const char mark = value.find('"') == std::string_view::npos ? '"' : '\'';
  return fmt::format("{0}{1}{0}", mark, value);
}

}  // namespace

std::string clean_config(const Path& path,
                         const std::function<bool(const std::string&)>& is_setting) {
  LineReader reader = LineReader::from_bytes(read_file(path, kMaxConfigBytes));
  std::set<std::string> seen;
  std::string clean;
  while (const std::optional<Line> line = reader.next()) {
    const std::string text = replace_all(std::string(trim(line->text)), "\t", " ");
    if (is_comment(text) || to_lower(text) == "[train]") continue;
    try {
      const auto equals = text.find('=');
      if (equals == std::string::npos || line->too_long) {
        throw InputError("expected NAME = VALUE, or # before a comment, not {}", quote(text));
      }
      const std::string name = replace_all(to_lower(trim(text.substr(0, equals))), "_", "-");
      if (!is_setting(name)) throw InputError("there is no setting {}", quote(name));
      if (!seen.insert(name).second) throw InputError("{} is set twice", name);
      clean += fmt::format("{} = {}\n", name, clean_value(trim(text.substr(equals + 1))));
    } catch (const InputError& error) {
      throw InputError("{}, line {}: {}", quote(path.string()), line->number, error.what());
    }
  }
  return clean;
}

}  // namespace tavli::tools
