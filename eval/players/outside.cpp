#include "eval/players/outside.hpp"

#include <array>
#include <fstream>

#include "engine/notation/play_parser.hpp"
#include "engine/support/text.hpp"
#include "eval/players/player.hpp"

namespace tavli::eval {

void Launch::log(const ChildProcess& process, Channel& channel) const {
  if (!log_prefix.empty())
    channel.log_to(fmt::format("{}-{}.log", log_prefix.string(), process.id()));
}

std::string Launch::checksum_of_files() const {
  std::uint64_t sum = checksum("");
  for (const std::string& word : command) {
    const Path path = directory / word.substr(word.starts_with('-') ? word.find('=') + 1 : 0);
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) continue;
    std::ifstream file(path, std::ios::binary);
    for (std::array<char, 1 << 16> block; file.read(block.data(), block.size()).gcount() > 0;) {
      sum = checksum({block.data(), static_cast<std::size_t>(file.gcount())}, sum);
    }
  }
  return fmt::format("{:016x}", sum);
}

Position accept_play(const Rules& rules, const Position& position, Dice dice,
                     std::string_view text) {
  try {
    return parse_play(rules, position, dice, text);
  } catch (const InputError& error) {
    throw PlayerError(
        fmt::format("made the illegal play {} ({})", quote(trim(text)), error.what()));
  }
}

}  // namespace tavli::eval
