#include "eval/contest/pair_log.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "eval/records/match_state.hpp"

namespace tavli::eval {
namespace {

using nlohmann::json;

std::string sum_of(const json& line, const ContestSetup& setup) {
  return fmt::format("{:016x}", checksum(line.dump(), checksum(std::to_string(setup.terms.seed))));
}

/// All that a line without a checksum can be held to.
bool is_possible(const PairResult& pair, const ContestSetup& setup) {
  const int length = setup.terms.match_length;
  // Luck is what takes a game from its start to its result, but for the errors of play and judge.
  const double most_luck = setup.luck ? 20 : 0;
  std::array<int, 2> won{};
  MatchState state;
  for (const GameResult& game : pair.games) {
    if (std::abs(game.luck) > most_luck || std::abs(game.win_luck) > most_luck) return false;
    state.add(game.outcome);
    if (length > 0 && state.winner(length)) ++won[*std::exchange(state, {}).winner(length)];
  }
  return won == pair.matches_won && (length > 0 ? won[0] + won[1] > 0 : pair.games.size() == 2);
}

}  // namespace

std::string write_pair(const LoggedPair& pair, const ContestSetup& setup) {
  const auto& [id, result] = pair;
  json line = {{"pairing", id.pairing},
               {"pair", id.index},
               {"matches_won", result.matches_won},
               {"decisions", result.decisions},
               {"seconds", result.seconds},
               {"overruns", result.overruns},
               {"faults", result.faults}};
  for (const GameResult& game : result.games) {
    line["games"].push_back(
        {{"outcome", name_of(game.outcome)}, {"luck", game.luck}, {"win_luck", game.win_luck}});
    if (game.match_luck != 0) line["games"].back()["match_luck"] = game.match_luck;
  }
  const std::string sum = sum_of(line, setup);
  line["sum"] = sum;
  return line.dump();
}

std::optional<LoggedPair> read_pair(std::string_view text, const ContestSetup& setup) try {
  json line = json::parse(text);
  if (setup.pairs_have_sums || line.contains("sum")) {
    const json sum = line.at("sum");
    line.erase("sum");
    if (sum != sum_of(line, setup)) return std::nullopt;
  }
  LoggedPair pair{{line.at("pairing"), line.at("pair")}, {}};
  PairResult& result = pair.result;
  for (const json& game : line.at("games")) {
    const auto* outcome = std::ranges::find(kOutcomes, game.at("outcome").get<std::string>(),
                                            [](Outcome o) { return name_of(o); });
    if (outcome == kOutcomes.end()) return std::nullopt;
    result.games.push_back(
        {*outcome, game.at("luck"), game.at("win_luck"), game.value("match_luck", 0.0)});
  }
  line.at("matches_won").get_to(result.matches_won);
  line.at("decisions").get_to(result.decisions);
  line.at("seconds").get_to(result.seconds);
  result.overruns = line.value("overruns", result.overruns);
  result.faults = line.value("faults", result.faults);
  return is_possible(result, setup) ? std::optional(pair) : std::nullopt;
} catch (const json::exception&) {
  return std::nullopt;
}

}  // namespace tavli::eval
