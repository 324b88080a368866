#include "tools/web/page_files.hpp"

#include "engine/support/embed.hpp"

#define TAVLI_FILE(symbol, name, path) TAVLI_EMBED(symbol, path)
#include "page_files.inc"
#undef TAVLI_FILE

namespace tavli::web {

const std::map<std::string_view, std::string_view>& page_files() {
#define TAVLI_FILE(symbol, name, path) {name, symbol()},
  static const std::map<std::string_view, std::string_view> files = {
#include "page_files.inc"  // NOLINT(readability-duplicate-include)
  };
  return files;
}

}  // namespace tavli::web
