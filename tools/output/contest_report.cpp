#include "tools/output/contest_report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/notation/game_text.hpp"
#include "tools/output/json.hpp"
#include "tools/output/table.hpp"

namespace tavli::tools {
namespace {

using eval::Estimate;
using eval::Score;

std::string explain_verdict(const eval::Terms& terms, const Score& score) {
  const eval::Sprt& sprt = *terms.sprt;
  const std::string meaning = score.verdict == eval::Verdict::kH1
                                  ? fmt::format("a gain of {:g} or less is rejected", sprt.low)
                              : score.verdict == eval::Verdict::kH0
                                  ? fmt::format("a gain of {:g} or more is rejected", sprt.high)
                                  : "neither bound is rejected";
  return fmt::format("{}: {} (LLR {:+.2f}, bounds ±{:.2f})", score.verdict_name(), meaning,
                     sprt.log_likelihood_ratio(score.tested(terms)), eval::Sprt::kBound);
}

std::string by_game_text(const Score& score) {
  std::string text;
  for (const Game game : kGames) {
    const eval::Tally& tally = score.by_game[game];
    if (tally.games() == 0 || tally.games() == score.games()) continue;
    text += fmt::format("    {}  in {} games of {}\n", with_error(tally.points.estimate()),
                        tally.games(), title_of(game));
  }
  return text;
}

}  // namespace

std::string with_error(Estimate estimate) {
  return fmt::format("{:+.4f} ± {:.4f}", estimate.value, estimate.error);
}

std::string describe_terms(const eval::Terms& terms) {
  std::vector<std::string> parts;
  parts.reserve(terms.games.size());
  for (const Game game : terms.games) parts.emplace_back(title_of(game));
  for (const std::string_view option : option_names(terms.rules)) parts.emplace_back(option);
  if (option_names(terms.rules).empty()) parts.emplace_back("standard rules");
  if (terms.match_length > 0) parts.push_back(fmt::format("matches to {}", terms.match_length));
  if (!terms.positions.empty())
    parts.push_back(fmt::format("from {} positions", terms.positions.size()));
  if (terms.shard.count > 1)
    parts.push_back(fmt::format("shard {}/{}", terms.shard.index + 1, terms.shard.count));
  return fmt::format("{}; seed {}", fmt::join(parts, ", "), terms.seed);
}

ContestReport::ContestReport(ContestKind kind, const eval::ContestSetup& setup,
                             const eval::Scoreboard& board)
    : kind_(kind),
      setup_(setup),
      board_(board),
      names_(setup.names()),
      pairs_at_start_(pairs_played()) {}

std::vector<eval::Standing> ContestReport::standings() const {
  return eval::standings(static_cast<int>(names_.size()), board_.scores());
}

double ContestReport::pairs_played() const {
  double pairs = 0;
  for (const Score& score : board_.scores()) pairs += score.points.pairs();
  return pairs;
}

std::string ContestReport::progress() const {
  const eval::Terms& terms = board_.terms();
  double pairs = 0;
  std::int64_t games = 0;
  int pairing = 0;
  for (const Score& score : board_.scores()) {
    games += score.games();
    const auto limit = static_cast<double>(score.verdict ? score.points.pairs()
                                                         : board_.schedule().pairs(pairing));
    ++pairing;
    pairs += terms.sprt ? std::min(limit, terms.sprt->expected_pairs(score.tested(terms))) : limit;
  }
  const double done = pairs_played();
  const Seconds left =
      stopwatch_.elapsed() * (pairs - done) / std::max(done - pairs_at_start_, 1.0);
  std::string estimate;
  if (kind_ == ContestKind::kMatch) {
    const Score& score = board_.scores().front();
    estimate = with_error(score.points.estimate());
    if (terms.sprt) {
      estimate +=
          fmt::format("  LLR {:+.2f}", terms.sprt->log_likelihood_ratio(score.tested(terms)));
    }
  } else {
    const eval::Standing leader = standings().front();
    estimate = fmt::format("{} {}", name(leader.entrant), with_error(leader.rating));
  }
  return fmt::format("{}  {} games  {}  {}{} left", progress_bar(done / std::max(pairs, 1.0)),
                     games, estimate, terms.sprt ? "~" : "", format_duration(left));
}

std::string ContestReport::slips_text() const {
  std::vector<std::array<std::int64_t, 2>> slips(names_.size());
  for (const Score& score : board_.scores()) {
    for (const eval::Seat seat : {0, 1}) {
      slips[score.entrants[seat]][0] += score.overruns[seat];
      slips[score.entrants[seat]][1] += score.faults[seat];
    }
  }
  std::string text;
  for (std::size_t i = 0; i < slips.size(); ++i) {
    if (slips[i][0] > 0)
      text += fmt::format("  {} overran its time in {} plays.\n", names_[i], slips[i][0]);
    if (slips[i][1] > 0)
      text += fmt::format("  {} forfeited {} games by faults.\n", names_[i], slips[i][1]);
  }
  return text;
}

std::string ContestReport::match_text() const {
  const eval::Terms& terms = board_.terms();
  const Score& score = board_.scores().front();
  std::vector<Row> rows = {{"Player", "Wins", "Double wins", "Time a play"}};
  if (terms.match_length > 0) rows[0].emplace_back("Matches won");
  for (const eval::Seat seat : {0, 1}) {
    rows.push_back({name(seat), std::to_string(score.wins(seat)),
                    std::to_string(score.count(seat == 0 ? Outcome::kWin2 : Outcome::kLose2)),
                    fmt::format("{:.3f} ms", 1e3 * score.seconds_a_decision(seat))});
    if (terms.match_length > 0) rows.back().push_back(std::to_string(score.matches_won[seat]));
  }
  std::string text = format_table(rows, "lr");
  text += fmt::format("\n  {} games, {} tied. Points a game for {}:\n", score.games(),
                      score.count(Outcome::kTie), name(0));
  if (setup_.luck) {
    text +=
        "    " + paint(with_error(score.points.estimate()), Ink::kBold) + "  with luck taken out\n";
  }
  text +=
      "    " + with_error(score.plain_points.estimate()) + "  as they fell\n" + by_game_text(score);
  if (terms.match_length > 0) {
    const auto [lead, error] = score.match_lead.estimate();
    text += fmt::format("  Its share of the matches{}: {}\n",
                        setup_.luck ? ", with luck taken out" : "",
                        paint(fmt::format("{:.4f} ± {:.4f}", 0.5 + lead, error), Ink::kBold));
  }
  if (terms.sprt) text += "  Verdict " + explain_verdict(terms, score) + '\n';
  return text;
}

std::string ContestReport::tournament_text() const {
  const std::vector<eval::Standing> table = standings();
  std::vector<std::size_t> places(table.size());
  std::vector<Row> rows = {{"#", "Player", "Points a game", "Elo", "Games"}};
  std::vector<Row> cross = {{"#", "Points a game against"}};
  for (const eval::Standing& standing : table) {
    const std::string place = std::to_string(places[standing.entrant] = rows.size());
    rows.push_back({place, name(standing.entrant), with_error(standing.rating),
                    fmt::format("{:+.1f} ± {:.1f}", standing.elo.value, standing.elo.error),
                    std::to_string(standing.games)});
    cross[0].push_back(place);
    cross.push_back({place, name(standing.entrant)});
    cross.back().resize(2 + table.size(), "·");
  }
  std::string verdicts;
  for (const Score& score : board_.scores()) {
    const auto [first, second] = score.entrants;
    cross[places[first]][1 + places[second]] = format_equity(score.points.mean());
    cross[places[second]][1 + places[first]] = format_equity(-score.points.mean());
    if (const std::string games = by_game_text(score); !games.empty()) {
      verdicts += fmt::format("\n  {} against {}:\n{}", name(first), name(second),
                              games.substr(0, games.size() - 1));
    }
    if (!board_.terms().sprt) continue;
    verdicts += fmt::format("\n  {} against {}: {}", name(first), name(second),
                            explain_verdict(board_.terms(), score));
  }
  return format_table(rows, "rlr") + '\n' + format_table(cross, "rlr") + verdicts +
         (verdicts.empty() ? "" : "\n");
}

void ContestReport::print_text() const {
  if (pairs_played() == 0) return;
  std::string players = "\n";
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const std::string identity =
        eval::identity_in(setup_.players[i].identity, board_.terms().games);
    players += paint(fmt::format("  {}: {}", names_[i], identity), Ink::kFaint) + '\n';
  }
  print(fmt::format("  {}\n\n", describe_terms(board_.terms())) +
        (kind_ == ContestKind::kMatch ? match_text() : tournament_text()) + slips_text() + players);
}

std::string ContestReport::standings_csv() const {
  std::string csv = "name,rating,stderr,elo,elo_stderr,games\r\n";
  for (const auto& [entrant, games, rating, elo] : standings()) {
    csv += fmt::format("{},{:.6f},{:.6f},{:.2f},{:.2f},{}\r\n", csv_text(name(entrant)),
                       rating.value, rating.error, elo.value, elo.error, games);
  }
  return csv;
}

std::string ContestReport::pairings_csv() const {
  std::string head;
  std::string rows;
  for (const Score& score : board_.scores()) {
    head = "player,opponent";
    rows += csv_text(name(score.entrants[0])) + ',' + csv_text(name(score.entrants[1]));
    const Json figures = api::pairing_figures(board_.terms(), score);
    for (const auto& [key, value] : figures.items()) {
      head += ',' + key;
      rows += ',' + value.dump();
    }
    rows += "\r\n";
  }
  return head + "\r\n" + rows;
}

}  // namespace tavli::tools
