#pragma once

#include <map>
#include <string_view>

namespace tavli::web {

/// The files of `page/` by name, as they were at build time.
const std::map<std::string_view, std::string_view>& page_files();

}  // namespace tavli::web
