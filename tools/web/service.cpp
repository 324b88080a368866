#include "tools/web/service.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "tools/web/board_json.hpp"

namespace tavli::web {
namespace {

// A server is shared, so it does less for one request than the commands would.
constexpr std::int64_t kMostTrials = 1'000'000;
constexpr int kMostRolloutPly = 2;
constexpr std::size_t kMostRolledOut = 20;
constexpr int kMostAnalysisPly = 3;
constexpr Seconds kLongestMovetime{600};
/// A search at the usual ply of up to so many plays is over in a moment.
constexpr std::size_t kFewPlays = 16;

template <class Number>
void at_most(std::string_view key, Number value, Number most) {
  if (value > most) throw InputError("the server takes a {} of at most {}", key, most);
}

Json describe_games() {
  Json games = Json::array();
  for (const Game game : kGames) {
    const Description& facts = description_of(game);
    games.push_back({{"name", facts.name},
                     {"option", api::option_key(game)},
                     {"has_bar", facts.has_bar},
                     {"has_pins", facts.has_pins}});
  }
  return games;
}

Service::Task done(Json answer) {
  return {[answer = std::move(answer)](const Watch& /*watch*/) { return answer; }};
}

}  // namespace

Service::Service(api::Engine engine, std::vector<std::string> folders)
    : engine_(std::move(engine)), folders_(std::move(folders)), sittings_(engine_, folders_) {}

std::optional<Json> Service::get(const std::string& path) const {
  if (path == "/api/info") return Json{{"version", TAVLI_VERSION}, {"games", describe_games()}};
  if (path == "/api/runs") return folders_.describe();
  if (path == "/api/sittings") return Sittings::list();
  return std::nullopt;
}

std::optional<Service::Task> Service::post(const std::string& path, api::Arguments& arguments,
                                           std::optional<std::string> upload) {
  for (const char* key : {"file", "model", "svg", "html", "out"}) {
    if (arguments.text(key))
      throw InputError("{} is refused: no request names a file on the server", quote(key));
  }
  if (path == "/api/rate") return rate(arguments);
  if (path == "/api/rollout") return rollout(arguments);
  if (path == "/api/analyse") return analyse(arguments, std::move(upload));
  if (path == "/api/board") return done(answer_board(arguments));
  if (path == "/api/sittings") return done(sittings_.begin(arguments));
  if (path == "/api/sitting") return done(sittings_.act(arguments));
  if (path == "/api/moves") {
    const api::Question question = api::read_position(arguments);
    arguments.finish();
    return done(json_of(api::Engine::moves(question)));
  }
  if (path == "/api/stop") {
    const int job =
        read_number("job", arguments.required("job"), 0, std::numeric_limits<int>::max());
    arguments.finish();
    return done({{"stopped", jobs_.stop(job)}});
  }
  return std::nullopt;
}

/// It takes the last of the arguments.
api::Engine Service::engine_for(api::Arguments& arguments) const {
  const int threads = arguments.number("threads", 1, kMostThreads).value_or(kMostThreads);
  arguments.finish();
  return api::Engine(engine_.models(), std::min(threads, engine_.threads()));
}

Service::Task Service::rate(api::Arguments& arguments) const {
  const api::Question question = api::read_question(arguments);
  const api::RateOptions options = api::read_rate_options(arguments);
  at_most("movetime, in seconds,", options.movetime.value_or(Seconds()).count(),
          kLongestMovetime.count());
  const int ply = options.ply.value_or(api::kUsualPly);
  const bool many = options.top.value_or(0) + question.plays.size() > kFewPlays;
  return {[=, engine = engine_for(arguments)](const Watch& watch) {
            return json_of(engine.rate(question, options, watch));
          },
          options.movetime || ply > api::kUsualPly || (ply == api::kUsualPly && many)};
}

Service::Task Service::rollout(api::Arguments& arguments) const {
  const api::Question question = api::read_question(arguments);
  api::RolloutOptions options = api::read_rollout_options(arguments);
  if (options.until_stderr && !options.trials) options.trials = kMostTrials;
  at_most("trials", options.trials.value_or(0), kMostTrials);
  at_most("rollout ply", options.ply, kMostRolloutPly);
  at_most("rollout top", options.top, kMostRolledOut);
  return {[=, engine = engine_for(arguments)](const Watch& watch) {
            return json_of(engine.rollout(question, options, watch));
          },
          true};
}

Service::Task Service::analyse(api::Arguments& arguments, std::optional<std::string> upload) const {
  api::AnalysisRequest request = api::read_analysis_options(arguments);
  at_most("analysis ply", request.ply, kMostAnalysisPly);
  const std::optional<std::string> sitting = arguments.text("sitting");
  request.bytes = sitting  ? Sittings::record(*sitting)
                  : upload ? *std::move(upload)
                           : arguments.required("record");
  return {[request = std::move(request), engine = engine_for(arguments)](const Watch& watch) {
            const eval::MatchAnalysis match = engine.analyse(request, watch);
            Json json = api::json_of(match);
            json["timeline"] = timeline_json(match);
            return json;
          },
          true};
}

}  // namespace tavli::web
