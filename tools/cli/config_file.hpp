#pragma once

#include <functional>
#include <map>
#include <string>

#include "engine/support/files.hpp"

namespace tavli::tools {

/// The values in a file of `name = value` lines, by name. Names may be in any letter case, with `_`
/// for `-`; values may be bare, and comments start with `#` or `;`, so it is not quite TOML.
/// Throws InputError, with the line, for anything else and for a name that is unknown or repeated.
std::map<std::string, std::string> read_config(
    const Path& path, const std::function<bool(const std::string&)>& is_setting);

}  // namespace tavli::tools
