
#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "eval/records/mat_writer.hpp"
#include "tools/python/bindings.hpp"

namespace tavli::python {
namespace {

/// One game, whose dice follow from a seed. Seat 0 starts.
class SteppedGame {
 public:
  explicit SteppedGame(const std::string& request) {
    api::Arguments arguments(request);
    const api::Question question = api::read_position(arguments);
    random_ = Random(api::read_seed(arguments).value_or(api::fresh_seed()));
    arguments.finish();
    record_.rules = question.rules();
    if (question.query.position != starting_position(record_.rules.game))
      record_.start = question.query.position;
    dice_ = question.query.dice.value_or(
        opening_roll(record_.start ? Opening::kReroll : record_.rules.opening, random_));
  }

  std::string position() const { return format_position(record_.rules.game, record_.position()); }
  std::string dice() const { return format_dice(dice_); }
  int seat() const { return static_cast<int>(record_.turns.size() % 2); }
  std::string record() const { return eval::write_mat({{"Player 1", "Player 2"}, 0, {record_}}); }

  /// For seat 0.
  std::optional<int> points() const {
    const std::optional<Outcome> outcome = record_.outcome();
    return outcome ? std::optional(points_of(*outcome)) : std::nullopt;
  }

  std::string moves() const {
    expect_unfinished();
    return api::json_text(api::json_of(
        api::Engine::moves({{record_.rules.game, record_.position(), dice_}, record_.rules})));
  }

  void step(const std::string& play) {
    expect_unfinished();
    const Position before = record_.position();
    record_.turns.push_back(
        {seat(), before, dice_, parse_play(record_.rules, before, dice_, play)});
    dice_ = roll(random_);
  }

 private:
  void expect_unfinished() const {
    if (record_.outcome()) throw InputError("the game is already over");
  }

  eval::GameRecord record_;
  Random random_{0};
  Dice dice_;
};

}  // namespace

void bind_game(py::module_& module) {
  py::class_<SteppedGame>(module, "Game")
      .def(py::init<const std::string&>())
      .def("copy", [](const SteppedGame& game) { return game; })
      .def("position", &SteppedGame::position)
      .def("dice", &SteppedGame::dice)
      .def("seat", &SteppedGame::seat)
      .def("points", &SteppedGame::points)
      .def("record", &SteppedGame::record)
      .def("moves", &SteppedGame::moves)
      .def("step", &SteppedGame::step);
}

}  // namespace tavli::python
