#include "tools/api/arguments.hpp"

#include <limits>

#include <fmt/ranges.h>

#include "engine/notation/dice_text.hpp"
#include "engine/search/search.hpp"

namespace tavli::api {
namespace {

std::string text_of(const std::string& key, const Json& value) {
  if (value.is_structured()) throw InputError("{} takes a text or a number", quote(key));
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

Arguments::Arguments(std::string_view json_text) {
  constexpr int kMostValues = 1000;
  int values = 0;
  const auto limit = [&](int depth, Json::parse_event_t /*event*/, const Json& /*value*/) {
    if (depth > kMostNesting) throw InputError("a request is nested at most {} deep", kMostNesting);
    if (++values > kMostValues)
      throw InputError("a request has at most {} keys and values", kMostValues);
    return true;
  };
  try {
    rest_ = Json::parse(json_text, limit);
  } catch (const Json::exception& error) {
    throw InputError("the request is not JSON: {}", printable(split(error.what(), ';').front()));
  }
  if (!rest_.is_object()) throw InputError("the request must be a JSON object");
}

Json Arguments::take(const std::string& key) {
  const auto found = rest_.find(key);
  if (found == rest_.end()) return {};
  Json value = std::move(*found);
  rest_.erase(found);
  return value;
}

std::optional<std::string> Arguments::text(const std::string& key) {
  const Json value = take(key);
  return value.is_null() ? std::nullopt : std::optional(text_of(key, value));
}

std::string Arguments::required(const std::string& key) {
  if (std::optional<std::string> value = text(key)) return *std::move(value);
  throw InputError("no {} given", key);
}

std::vector<std::string> Arguments::texts(const std::string& key) {
  const Json value = take(key);
  if (value.is_object() || value.size() > kLongestList) {
    throw InputError("{} takes a list of at most {}", quote(key), kLongestList);
  }
  std::vector<std::string> all;
  for (const Json& item : value) all.push_back(text_of(key, item));
  return all;
}

std::optional<bool> Arguments::flag(const std::string& key) {
  const std::optional<std::string> value = text(key);
  if (value && value != "true" && value != "false")
    throw InputError("{} is true or false, not {}", key, quote(*value));
  return value ? std::optional(value == "true") : std::nullopt;
}

void Arguments::finish() const {
  if (!rest_.empty()) throw InputError("unknown option {}", quote(rest_.begin().key()));
}

std::string option_key(Game game) {
  return replace_all(std::string(description_of(game).option.name), "-", "_");
}

std::optional<std::uint64_t> read_seed(Arguments& arguments) {
  return arguments.number<std::uint64_t>("seed", 0, std::numeric_limits<std::uint64_t>::max());
}

Rules read_rules(Arguments& arguments) {
  Rules rules;
  for (const Game game : kGames) {
    rules.options[game] = arguments.flag(option_key(game)).value_or(false);
  }
  rules.opening = parse_opening(arguments.text("opening").value_or("reroll"));
  return rules;
}

Question read_position(Arguments& arguments) {
  const Numbering numbering = parse_numbering(arguments.text("numbering").value_or("own"));
  Query query = parse_query(arguments.required("position"), numbering);
  if (const std::vector<std::string> dice = arguments.texts("dice"); !dice.empty()) {
    query.dice = parse_dice(fmt::format("{}", fmt::join(dice, " ")));
    query.dice_from_id = false;
  }
  if (arguments.flag("before_roll") == true) drop_dice(query);
  return {query, read_rules(arguments)};
}

Question read_question(Arguments& arguments) {
  Question question = read_position(arguments);
  question.plays = arguments.texts("play");
  MatchOptions match{arguments.number("to", 1, kLongestMatch),
                     fmt::format("{}", fmt::join(arguments.texts("score"), "-"))};
  if (const std::vector<std::string> games = arguments.texts("game"); !games.empty()) {
    match.games = parse_games(fmt::format("{}", fmt::join(games, ",")));
  }
  question.score = match.score_in(question.query.game);
  return question;
}

RateOptions read_rate_options(Arguments& arguments) {
  RateOptions options{.ply = arguments.number("ply", 0, kMaxPly),
                      .top = arguments.number<std::size_t>("top", 1, kMostShown)};
  if (const std::optional<std::string> time = arguments.text("movetime"))
    options.movetime = parse_duration(*time);
  arguments.text("seed");  // A search throws no dice.
  return options;
}

RolloutOptions read_rollout_options(Arguments& arguments) {
  RolloutOptions options{arguments.number<std::int64_t>("trials", 2, kMostTrials),
                         arguments.number("until_stderr", 1e-5, 1.0)};
  options.ply = arguments.number("ply", 0, kMaxPly).value_or(options.ply);
  options.top = arguments.number<std::size_t>("top", 1, kMostShown).value_or(options.top);
  options.seed = read_seed(arguments).value_or(options.seed);
  return options;
}

AnalysisRequest read_analysis_options(Arguments& arguments) {
  AnalysisRequest request{arguments.text("name").value_or("record"), "", {read_rules(arguments)}};
  if (const std::optional<std::string> game = arguments.text("game"))
    request.reading.game = parse_game(*game);
  request.reading.ban = arguments.flag("no_hit_and_run").value_or(false);
  request.reading.encoding = arguments.text("encoding").value_or("");
  request.ply = arguments.number("ply", 0, kMaxPly).value_or(request.ply);
  request.player = arguments.text("player").value_or("");
  return request;
}

}  // namespace tavli::api
