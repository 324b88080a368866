// A libFuzzer target for each parser. TAVLI_FUZZ names the one to run. A parser may refuse its
// input with an InputError; anything else that goes wrong is a finding.

#include <cmath>
#include <cstdlib>
#include <map>

#include "engine/notation/backgammon_ids.hpp"
#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/notation/position_text.hpp"
#include "engine/search/greedy.hpp"
#include "engine/support/text.hpp"
#include "eval/contest/pair_log.hpp"
#include "eval/records/mat_writer.hpp"
#include "eval/records/reading.hpp"
#include "nn/files/model.hpp"
#include "tools/api/arguments.hpp"
#include "tools/api/sitting.hpp"
#include "tools/ubgi/ubgi_engine.hpp"

namespace tavli {
namespace {

/// For what must work, once a parser has accepted its input.
template <class Check>
void require(Check check) noexcept {
  if (!check()) std::abort();
}

void fuzz_position(std::string_view text) {
  if (const std::optional<GamePosition> plain = parse_plain_position(text)) {
    require([&] { return parse_position_text(text) == *plain; });
  }
  const Query query =
      parse_query(query_in_line(text), text.size() % 7 == 0 ? Numbering::kMine : Numbering::kOwn);
  require([&] {
    return parse_query(format_position(query.game, query.position)).position == query.position;
  });
  require([&] {
    return !legal_plays({query.game}, query.position, query.dice.value_or(Dice(2, 1))).empty();
  });
}

void fuzz_id(std::string_view text) {
  const DecodedId id = text.starts_with('X') ? parse_xgid(text) : parse_gnubg_id(text);
  require([&] { return parse_xgid(format_xgid(id.position, id.dice)).position == id.position; });
  require([&] { return parse_gnubg_id(format_gnubg_id(id.position)).position == id.position; });
}

/// A position and dice, then a play on the next line.
void fuzz_play(std::string_view text) {
  const std::vector<std::string_view> lines = split(text, '\n');
  const Query query = parse_query(lines.front());
  const Rules rules = Rules::of(query.game, lines.size() > 2);
  const Dice dice = query.dice.value_or(Dice(2, 1));
  const Position after = parse_play(rules, query.position, dice, lines.back());
  require([&] {
    return same_result(after, parse_play(rules, query.position, dice,
                                         format_play(rules, query.position, dice, after)));
  });
}

void fuzz_record(std::string_view bytes) {
  for (const eval::ReadGame& game : eval::read_record(std::string(bytes), {}).games) {
    eval::GameRecord record = game.record;
    record.comments.clear();
    require([&] {
      const eval::ReadMatch again =
          eval::read_record(eval::write_mat({game.names, 0, {record}}), {});
      return same_result(again.games.at(0).record.position(), game.record.position());
    });
  }
}

/// A whole file; or, to get past the checksum, a key and a value to put in a sound file.
void fuzz_model(std::string_view bytes) {
  std::string file(bytes);
  if (const std::vector<std::string_view> parts = split(bytes, '='); parts.size() == 2) {
    static const nn::Model sound{nn::random_network(Game::kPortes, {{2}, 1}, Random(1)), {}};
    nn::TensorFile changed(nn::kModelFormat);
    nn::store_model(sound, changed);
    changed.set_text(printable(parts[0]), printable(parts[1]));
    file = changed.serialise();
  }
  const nn::Network network = nn::parse_model(file).network;
  const Chances chances =
      Greedy({network.game}, *nn::make_evaluator(network)).rate(starting_position(network.game));
  require([&] { return std::abs(equity(chances)) <= 2; });
}

void fuzz_sitting(std::string_view bytes) {
  const api::Sitting sitting = api::Sitting::from_text(std::string(bytes));
  require([&] {
    return sitting.awaits() != api::Awaits::kPlay ||
           !api::Engine::moves(sitting.question()).plays.empty();
  });
}

/// A contest's setup, and after a zero byte a line of its log.
void fuzz_contest(std::string_view bytes) {
  const std::vector<std::string_view> parts = split(bytes, '\0');
  const eval::ContestSetup setup = eval::read_setup(parts.front());
  eval::Scoreboard board = setup.empty_board();
  if (const auto pair = eval::read_pair(parts.back(), setup)) board.record(pair->id, pair->result);
  require([&] {
    return eval::read_setup(eval::write_setup(setup)).players.size() == setup.players.size();
  });
}

void fuzz_request(std::string_view text) {
  api::Arguments arguments(text);
  const api::Question question = api::read_question(arguments);
  api::read_rollout_options(arguments);
  require([&] { return std::isfinite(question.stakes().win2); });
  if (question.query.dice) api::Engine::moves(question);
}

void fuzz_ubgi(std::string_view text) {
  ubgi::UbgiEngine engine({"fuzz", {}, 0},
                          api::Engine(api::Models(std::vector<std::string>{"builtin"}), 1));
  for (const std::string_view line : split(text, '\n')) {
    // A deep search would take all the time.
    engine.answer("set engine.ply 1");
    require([&] {
      const std::string answer = engine.answer(line).value_or("");
      return answer.empty() || answer.ends_with('\n');
    });
  }
}

}  // namespace
}  // namespace tavli

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace tavli;
  static const auto target = std::map<std::string_view, void (*)(std::string_view)>{
      {"position", fuzz_position}, {"id", fuzz_id},           {"play", fuzz_play},
      {"record", fuzz_record},     {"sgf", fuzz_record},      {"sitting", fuzz_sitting},
      {"contest", fuzz_contest},   {"request", fuzz_request}, {"model", fuzz_model},
      {"ubgi", fuzz_ubgi}}.at(std::getenv("TAVLI_FUZZ"));
  try {
    target({data, size});
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
