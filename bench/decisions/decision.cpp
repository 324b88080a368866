#include "bench/decisions/decision.hpp"

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/support/text.hpp"

namespace tavli::bench {

std::string format_decision(const Rules& rules, const Decision& decision) {
  const auto& [position, dice, plays] = decision;
  std::string line = format_position(rules.game, position) + '\t' + format_dice(dice);
  for (const auto& [after, equity] : plays) {
    line += fmt::format("\t{}\t{:.4f}", format_play(rules, position, dice, after), equity);
  }
  return line;
}

std::vector<Decision> read_decisions(const Rules& rules, const Path& path) {
  const std::string text = read_file(path, 1 << 24);
  std::vector<Decision> decisions;
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty()) continue;
    const std::vector<std::string_view> fields = split(line, '\t');
    Decision decision{parse_position_text(fields.at(0)).position, parse_dice(fields.at(1)), {}};
    for (std::size_t i = 2; i < fields.size(); i += 2) {
      decision.plays.push_back({parse_play(rules, decision.position, decision.dice, fields[i]),
                                read_number("an equity", fields.at(i + 1), -2.0, 2.0)});
    }
    decisions.push_back(std::move(decision));
  }
  return decisions;
}

}  // namespace tavli::bench
