#include "tools/cli/config_file.hpp"

#include "engine/support/error.hpp"
#include "engine/support/line_reader.hpp"
#include "engine/support/text.hpp"

namespace tavli::tools {
namespace {

constexpr std::size_t kMaxConfigBytes = 1 << 16;

bool is_comment(std::string_view text) {
  return text.empty() || text.starts_with('#') || text.starts_with(';');
}

/// Without its quotes, or any comment.
std::string_view bare_value(std::string_view value) {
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
  return value;
}

}  // namespace

std::map<std::string, std::string> read_config(
    const Path& path, const std::function<bool(const std::string&)>& is_setting) {
  LineReader reader = LineReader::from_bytes(read_file(path, kMaxConfigBytes));
  std::map<std::string, std::string> values;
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
      if (!values.emplace(name, bare_value(trim(std::string_view(text).substr(equals + 1))))
               .second) {
        throw InputError("{} is set twice", name);
      }
    } catch (const InputError& error) {
      throw InputError("{}, line {}: {}", quote(path.string()), line->number, error.what());
    }
  }
  return values;
}

}  // namespace tavli::tools
