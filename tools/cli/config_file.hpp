#pragma once

#include <functional>
#include <string>

#include "engine/support/files.hpp"

namespace tavli::tools {

/// A settings file as people save it, rewritten as plain `name = value` lines. Names may be in any
/// letter case, with `_` for `-`, and comments start with `#` or `;`.
/// Throws InputError, with the line, for anything else and for a name that is unknown or repeated.
std::string clean_config(const Path& path,
                         const std::function<bool(const std::string&)>& is_setting);

}  // namespace tavli::tools
