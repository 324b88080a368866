#include "tools/api/saved_games.hpp"

#include <algorithm>
#include <array>
#include <ctime>
#include <map>

#include "engine/support/error.hpp"

namespace tavli::api {

Path games_folder() {
  if (const std::optional<Path> folder = user_data_folder()) return *folder;
  throw InputError("there is nowhere to keep games: set HOME or XDG_DATA_HOME");
}

Path new_game_file() {
  std::filesystem::create_directories(games_folder());
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> name{};
  std::strftime(name.data(), name.size(), "%Y-%m-%d-%H%M%S", ::localtime_r(&now, &local));
  Path file = games_folder() / fmt::format("{}.mat", name.data());
  for (int n = 2; std::filesystem::exists(file); ++n) {
    file.replace_filename(fmt::format("{}-{}.mat", name.data(), n));
  }
  return file;
}

std::vector<Path> saved_games() {
  std::multimap<std::filesystem::file_time_type, Path, std::greater<>> by_time;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(games_folder(), ignored)) {
    if (entry.path().extension() == ".mat")
      by_time.emplace(entry.last_write_time(ignored), entry.path());
  }
  std::vector<Path> files(by_time.size());
  std::ranges::transform(by_time, files.begin(), [](const auto& entry) { return entry.second; });
  return files;
}

}  // namespace tavli::api
