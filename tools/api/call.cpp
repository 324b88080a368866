#include "tools/api/call.hpp"

#include <utility>

#include <fmt/ranges.h>

#include "eval/contest/contest.hpp"
#include "nn/files/model_source.hpp"
#include "tools/api/contest_json.hpp"

namespace tavli::api {
namespace {

eval::ContestSetup read_match(Arguments& arguments) {
  eval::ContestSetup setup;
  eval::Terms& terms = setup.terms;
  for (const std::string& text : arguments.texts("players")) setup.players.push_back({text});
  if (setup.players.size() != 2)
    throw InputError("a match takes two players, not {}", setup.players.size());
  if (const std::vector<std::string> games = arguments.texts("game"); !games.empty()) {
    terms.games = parse_games(fmt::format("{}", fmt::join(games, ",")));
  }
  terms.rules = read_rules(arguments);
  terms.seed = read_seed(arguments).value_or(fresh_seed());
  if (const std::vector<std::string> bounds = arguments.texts("sprt"); !bounds.empty()) {
    terms.sprt = eval::Sprt::parse(fmt::format("{}", fmt::join(bounds, ",")));
  }
  terms.match_length = arguments.number("to", 1, kLongestMatch).value_or(0);
  terms.for_match = terms.match_length > 0;
  eval::set_count(terms, arguments.number<std::int64_t>("games", 1, eval::kMostGames),
                  arguments.number<std::int64_t>("matches", 1, eval::kMostGames), true);
  setup.luck = !arguments.flag("no_luck").value_or(false);
  if (const std::optional<std::string> time = arguments.text("movetime"))
    setup.movetime = parse_duration(*time);
  arguments.finish();
  return setup;
}

}  // namespace

Json call(const Engine& engine, std::string_view command, Arguments& arguments, const Watch& watch,
          std::optional<std::string> bytes) {
  // Every key is read before any work is done.
  const auto whole = [&](auto request) {
    arguments.finish();
    return request;
  };
  if (command == "moves") return json_of(Engine::moves(whole(read_position(arguments))));
  if (command == "rate" || command == "rollout") {
    const Question question = read_question(arguments);
    return json_of(command == "rate"
                       ? engine.rate(question, whole(read_rate_options(arguments)), watch)
                       : engine.rollout(question, whole(read_rollout_options(arguments)), watch));
  }
  if (command == "match") return play_match(arguments, engine.threads(), {}, watch);
  if (command != "analyse") {
    throw InputError("unknown command {}: there are moves, rate, rollout, analyse and match",
                     quote(command));
  }
  AnalysisRequest request = read_analysis_options(arguments);
  request.bytes = bytes ? *std::move(bytes) : arguments.required("record");
  return json_of(engine.analyse(whole(std::move(request)), watch));
}

Json play_match(Arguments& arguments, int threads,
                std::span<const std::optional<eval::Entrant>> own, const Watch& watch) {
  eval::ContestSetup setup = read_match(arguments);
  const eval::PlayerContext context{.open_models = nn::open_evaluators,
                                    .movetime = setup.movetime,
                                    .for_match = setup.terms.for_match};
  std::vector<eval::Entrant> entrants;
  for (eval::ListedPlayer& player : setup.players) {
    const std::size_t i = entrants.size();
    entrants.push_back(i < own.size() && own[i] ? *own[i]
                                                : eval::parse_entrant(player.text, context));
    player.identity = entrants.back().identity;
  }
  if (setup.terms.games.empty()) setup.terms.games = eval::common_games(entrants);
  eval::Contest contest(setup.terms, entrants,
                        setup.luck ? nn::open_evaluators("builtin") : eval::Evaluators());
  ThreadPool pool(threads);
  const auto report = [&](eval::PairId id, const eval::PlayedPair& /*pair*/) {
    watch.report({static_cast<double>(id.index) / setup.terms.pairs()});
    return true;
  };
  if (const std::optional<eval::Fault> fault = contest.run(pool, report, watch.stop))
    throw eval::Fault(*fault);
  if (!contest.board().finished()) throw Stopped();
  return json_of(ContestKind::kMatch, setup, contest.board());
}

}  // namespace tavli::api
