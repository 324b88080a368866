#include "tools/api/engine.hpp"

#include <algorithm>
#include <utility>

#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/search/rollout.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"

// Each request has a pool of its own. Pools share their helpers, but a request's own thread is
// never kept waiting for another request's work.

namespace tavli::api {
namespace {

template <class Number>
Number checked(std::string_view name, Number value, Number least, Number most) {
  return read_number(name, fmt::format("{}", value), least, most);
}

Limits limits_of(const RateOptions& options, const Watch& watch) {
  const int ply = options.ply.value_or(options.movetime ? kMaxPly : kUsualPly);
  return {checked("--ply", ply, 0, kMaxPly), options.movetime, watch};
}

Dice dice_of(const Question& question, std::string_view what) {
  if (question.query.dice) return *question.query.dice;
  throw InputError("{} needs dice after the position, like 31", what);
}

Plays asked_plays(const Question& question) {
  std::vector<std::string> texts = question.plays;
  if (!question.query.play.empty()) texts.push_back(question.query.play);
  Plays plays;
  for (const std::string& text : texts) {
    const Dice dice = dice_of(question, "--play");
    try {
      plays.push_back(parse_play(question.rules(), question.query.position, dice, text));
    } catch (const InputError& error) {
      throw InputError("the play {} is not legal: {}", quote(text), error.what());
    }
  }
  return plays;
}

bool is_among(const Position& after, const Plays& plays) {
  return std::ranges::any_of(plays, [&](const Position& play) { return same_result(play, after); });
}

/// Gives the answer the first `top` plays, and any others that were asked for.
void add_plays(const std::vector<RatedPlay>& plays, std::size_t top, const Plays& asked,
               Answer& answer) {
  for (std::size_t i = 0; i < plays.size(); ++i) {
    const auto& [after, chances, ply] = plays[i];
    if (i < top || is_among(after, asked)) {
      answer.plays.push_back({after, Rating{chances, ply}, is_among(after, asked)});
    }
  }
  answer.plays_left_out = plays.size() - answer.plays.size();
}

}  // namespace

std::string Answer::note() const {
  const Query& query = question.query;
  if (!query.is_id || !query.dice || question.rules().option_is_on()) return query.note;
  const Plays allowed = legal_plays(question.rules(), query.position, *query.dice);
  const auto banned =
      std::ranges::count_if(legal_plays(kBackgammon, query.position, *query.dice),
                            [&](const Position& after) { return !is_among(after, allowed); });
  if (banned == 0) return query.note;
  return fmt::format(
      "{}{}the ban on hit and run removes {} of backgammon's plays (--hit-and-run lifts it)",
      query.note, query.note.empty() ? "" : "; ", banned);
}

std::string Answer::text_of(const PlayAnswer& play) const {
  return format_play(question.rules(), question.query.position, *question.query.dice, play.after);
}

Engine::Engine(Models models, int threads)
    : models_(std::move(models)), threads_(checked("--threads", threads, 1, kMostThreads)) {}

Answer Engine::moves(const Question& question) {
  Answer answer{question};
  const Plays asked = asked_plays(question);
  for (const Position& after :
       legal_plays(question.rules(), question.query.position, dice_of(question, "moves"))) {
    answer.plays.push_back({after, std::nullopt, is_among(after, asked)});
  }
  return answer;
}

Answer Engine::rate(const Question& question, const RateOptions& options,
                    const Watch& watch) const {
  const Query& query = question.query;
  const Evaluator& model = models_.for_game(query.game);
  const auto top = checked<std::size_t>("--top", options.top.value_or(kMostShown), 1, kMostShown);
  ThreadPool pool(threads_);
  Search search(question.rules(), model, limits_of(options, watch), &pool);
  Answer answer{.question = question, .model = model.id()};
  const Plays asked = asked_plays(question);
  watch.report({});
  if (!query.dice) {
    const auto [chances, ply] = search.rate(query.position, question.stakes());
    answer.rating = {chances, ply};
    return answer;
  }
  // Without a `top`, the runner-up gets the full depth too, so that the first gap is a fair one.
  const std::size_t deep = std::max<std::size_t>(options.top.value_or(2), 2);
  add_plays(search.rank(query.position, *query.dice, question.stakes(), deep, asked), top, asked,
            answer);
  answer.rating = answer.plays.front().rating;
  return answer;
}

Answer Engine::rollout(const Question& question, const RolloutOptions& options,
                       const Watch& watch) const {
  const Query& query = question.query;
  const Evaluator& model = models_.for_game(query.game);
  const std::int64_t trials =
      options.trials.value_or(options.until_stderr ? kMostTrials : kUsualTrials);
  if (options.until_stderr) checked("--until-stderr", *options.until_stderr, 1e-5, 1.0);
  const Stakes stakes = question.stakes();
  const RolloutSettings settings{checked<std::int64_t>("--trials", trials, 2, kMostTrials),
                                 checked("--ply", options.ply, 0, kMaxPly),
                                 options.seed,
                                 options.until_stderr,
                                 {},
                                 query.dice ? stakes.flipped() : stakes};
  const auto top = checked<std::size_t>("--top", options.top, 1, kMostShown);
  ThreadPool pool(threads_);
  Answer answer{.question = question, .model = model.id()};
  const Plays asked = asked_plays(question);
  watch.report({});
  std::vector<Position> starts = {query.position};
  if (query.dice) {
    Search search(question.rules(), model, {.ply = kUsualPly, .watch = {watch.stop}}, &pool);
    add_plays(search.rank(query.position, *query.dice, stakes, top, asked), top, asked, answer);
    starts.resize(answer.plays.size());
    std::ranges::transform(answer.plays, starts.begin(), &PlayAnswer::after);
  }
  const std::vector<RolloutResult> results =
      roll_out(question.rules(), model, starts, settings, pool, watch);
  answer.trials = results.front().trials;
  answer.rating = {results.front().chances, options.ply, results.front().error,
                   results.front().value_error};
  if (!query.dice) return answer;
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const RolloutResult& result = results[i];
    answer.plays[i].rating = {result.chances.flipped(), options.ply, result.error,
                              result.value_error};
  }
  std::ranges::stable_sort(answer.plays, std::greater(), [&](const PlayAnswer& play) {
    return ranking_value(play.rating->chances, stakes);
  });
  answer.rating = answer.plays.front().rating;
  return answer;
}

Position Engine::choose(const Question& question, const RateOptions& options,
                        const Watch& watch) const {
  ThreadPool pool(threads_);
  return Search(question.rules(), models_.for_game(question.query.game), limits_of(options, watch),
                &pool)
      .choose(question.query.position, dice_of(question, "a play"), question.stakes());
}

Review Engine::review(const Question& question, const Position& played, const Watch& watch) const {
  ThreadPool pool(threads_);
  return Search(question.rules(), models_.for_game(question.query.game), limits_of({}, watch),
                &pool)
      .review(question.query.position, dice_of(question, "a play"), question.stakes(), played);
}

eval::MatchAnalysis Engine::analyse(AnalysisRequest request, const Watch& watch) const {
  const int ply = checked("--ply", request.ply, 0, kMaxPly);
  if (request.reading.ban && request.reading.rules.options[kBackgammon.game]) {
    throw InputError("give --hit-and-run or --no-hit-and-run, not both");
  }
  if (request.bytes.size() > eval::kMaxRecordBytes) {
    throw InputError("{} is too large: the limit is {} bytes", quote(request.name),
                     eval::kMaxRecordBytes);
  }
  ThreadPool pool(threads_);
  try {
    return eval::analyse(
        request.name, eval::read_record(std::move(request.bytes), request.reading), ply,
        request.player, [this](Game game) -> const Evaluator& { return models_.for_game(game); },
        pool, watch);
  } catch (const InputError& error) {
    throw InputError("cannot analyse {}: {}", quote(request.name), error.what());
  }
}

}  // namespace tavli::api
