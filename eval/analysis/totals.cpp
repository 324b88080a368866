#include "eval/analysis/totals.hpp"

#include <algorithm>
#include <span>

#include "engine/support/text.hpp"
#include "eval/analysis/position_kind.hpp"

namespace tavli::eval {
namespace {

std::vector<std::string> row_of(std::string name, const Figures& figures) {
  return {std::move(name),
          std::to_string(figures.decisions),
          std::to_string(figures.errors),
          std::to_string(figures.blunders),
          fmt::format("{:.4f}", figures.loss_a_decision()),
          fmt::format("{:.1f}", figures.performance_rating()),
          fmt::format("{:+.2f}", figures.luck)};
}

}  // namespace

void Figures::add(const TurnAnalysis& turn) {
  decisions += turn.rated;
  errors += turn.is_error() && !turn.is_blunder();
  blunders += turn.is_blunder();
  equity_lost += turn.review.loss;
  luck += turn.luck;
}

std::vector<std::pair<std::string_view, Figures>> PlayerTotals::costliest_kinds() const {
  std::vector<std::pair<std::string_view, Figures>> kinds(by_kind.begin(), by_kind.end());
  std::erase_if(kinds, [](const auto& kind) { return kind.second.decisions == 0; });
  std::ranges::stable_sort(kinds, std::greater(),
                           [](const auto& kind) { return kind.second.equity_lost; });
  return kinds;
}

void Totals::add(const GameAnalysis& analysis) {
  const GameRecord& record = analysis.game.record;
  for (const Seat seat : {0, 1}) {
    if (!analysis.wanted[seat]) continue;
    const std::string& name = analysis.game.names[seat];
    // With one player asked for, the spellings that were taken for theirs count as one.
    const std::string key = analysis.wanted[seat ^ 1] ? name : fold(name);
    const auto [place, is_new] = places_.emplace(key, players_.size());
    if (is_new) players_.emplace_back().name = name;
    PlayerTotals& player = players_[place->second];
    for (std::size_t i = 0; i < record.turns.size(); ++i) {
      if (record.turns[i].seat != seat) continue;
      player.add(analysis.turns[i]);
      player.by_game[record.rules.game].add(analysis.turns[i]);
      player.by_kind[position_kind(record.rules.game, record.turns[i].before)].add(
          analysis.turns[i]);
    }
  }
}

void Totals::add(const MatchAnalysis& match) {
  for (const GameAnalysis& game : match.games) add(game);
}

Table Totals::table() const {
  Table rows = {{"Player", "Decisions", "Errors", "Blunders", "Lost a decision", "PR", "Luck"}};
  for (const PlayerTotals& player : players_) {
    rows.push_back(row_of(player.name, player));
    if (player.by_game.size() < 2) continue;
    for (const auto& [game, figures] : player.by_game) {
      rows.push_back(row_of(fmt::format("· {}", title_of(game)), figures));
    }
  }
  return rows;
}

Table Totals::kinds_table() const {
  constexpr int kShown = 3;
  Table rows = {{"Player", "Lost most in", "Decisions", "Lost", "PR"}};
  for (const PlayerTotals& player : players_) {
    const auto kinds = player.costliest_kinds();
    for (const auto& [kind, figures] :
         std::span(kinds).first(std::min<std::size_t>(kinds.size(), kShown))) {
      if (figures.equity_lost < kErrorLoss) break;
      rows.push_back({player.name, std::string(kind), std::to_string(figures.decisions),
                      fmt::format("{:.3f}", figures.equity_lost),
                      fmt::format("{:.1f}", figures.performance_rating())});
    }
  }
  return rows;
}

}  // namespace tavli::eval
