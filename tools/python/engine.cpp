#include <chrono>
#include <future>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_parser.hpp"
#include "engine/notation/play_text.hpp"
#include "eval/html/board_picture.hpp"
#include "nn/inputs/features.hpp"
#include "tools/api/batch.hpp"
#include "tools/api/call.hpp"
#include "tools/python/bindings.hpp"

namespace tavli::python {
namespace {

/// Runs work on another thread, so that this one can let go of Python's lock and still hear Ctrl-C.
template <class Work>
std::string interruptible(Work work) {
  const std::stop_source stop;
  std::future<api::Json> answer = std::async(std::launch::async, work, Watch{stop.get_token()});
  const auto is_done = [&] {
    const py::gil_scoped_release unlocked;
    return answer.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!is_done()) {
    if (PyErr_CheckSignals() == 0) continue;
    stop.request_stop();
    while (!is_done()) {
    }
    throw py::error_already_set();
  }
  return api::json_text(answer.get());
}

/// A Python function that is given a position, its dice and the plays, and returns a play as text.
class FunctionPlayer final : public eval::Player {
 public:
  explicit FunctionPlayer(py::handle function) : function_(function) {}

  void begin_game(const Rules& rules, const Stakes& /*stakes*/, Random /*random*/) override {
    rules_ = rules;
  }

  Position choose(const Position& position, Dice dice) override {
    const std::string question =
        api::json_text(api::json_of(api::Engine::moves({{rules_.game, position, dice}, rules_})));
    const py::gil_scoped_acquire locked;
    const auto play = function_(question).cast<std::string>();
    try {
      return parse_play(rules_, position, dice, play);
    } catch (const InputError& error) {
      throw InputError("the play {} is not legal at {} {}: {}", quote(play),
                       format_position(rules_.game, position), format_dice(dice), error.what());
    }
  }

 private:
  py::handle function_;  // Its caller keeps it alive.
  Rules rules_;
};

std::string play_match(const api::Engine& engine, const std::string& request,
                       const std::array<py::object, 2>& functions) {
  std::array<std::optional<eval::Entrant>, 2> own;
  for (const int i : {0, 1}) {
    if (functions[i].is_none()) continue;
    own[i] = {"a Python function",
              "a Python function",
              {kGames.begin(), kGames.end()},
              false,
              [function = py::handle(functions[i])] {
                return std::make_unique<FunctionPlayer>(function);
              }};
  }
  // A function may have a state, so it sees one game at a time.
  const int threads = own[0] || own[1] ? 1 : engine.threads();
  api::Arguments arguments(request);
  return interruptible(
      [&](const Watch& watch) { return api::play_match(arguments, threads, own, watch); });
}

/// They last as long as the tuple does.
std::vector<std::string_view> texts_in(const py::tuple& positions) {
  std::vector<std::string_view> texts(positions.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    PyObject* item = PyTuple_GET_ITEM(positions.ptr(), i);
    if (!PyUnicode_Check(item)) throw py::type_error(fmt::format("position {} is not a str", i));
    Py_ssize_t size = 0;
    const char* text = PyUnicode_AsUTF8AndSize(item, &size);
    if (text == nullptr) throw py::error_already_set();
    texts[i] = {text, static_cast<std::size_t>(size)};
  }
  return texts;
}

py::array_t<float> evaluate(const api::Engine& engine, const py::tuple& positions,
                            const std::string& options) {
  const std::vector<std::string_view> texts = texts_in(positions);
  py::array_t<float> array({texts.size(), std::size_t{kOutcomeCount}});
  const std::span chances(reinterpret_cast<Chances*>(array.mutable_data()), texts.size());
  {
    const py::gil_scoped_release unlocked;
    api::evaluate(engine, rules_in(options), texts, chances);
  }
  return array;
}

py::array_t<float> inputs(const api::Engine& engine, const py::tuple& positions,
                          const std::string& options) {
  const std::vector<std::string_view> texts = texts_in(positions);
  if (texts.empty()) throw InputError("no position given");
  const Rules rules = rules_in(options).for_game(api::read_one(texts, 0).game);
  const std::size_t width = nn::input_count(rules.game, nn::FeatureVersion::kNewest);
  py::array_t<float> array({texts.size(), width});
  const std::span values(array.mutable_data(), texts.size() * width);
  {
    const py::gil_scoped_release unlocked;
    api::encode(engine, rules, texts, values);
  }
  return array;
}

std::string picture(const std::string& request) {
  api::Arguments arguments(request);
  const api::Question question = api::read_position(arguments);
  const Query& query = question.query;
  std::optional<Position> after;
  if (const auto play = arguments.text("play"); play && query.dice)
    after = parse_play(question.rules(), query.position, *query.dice, *play);
  arguments.finish();
  return eval::board_picture(question.rules(), query.position, query.dice, after);
}

}  // namespace

void bind_engine(py::module_& module) {
  py::class_<api::Engine>(module, "Engine")
      .def(py::init([](const std::vector<std::string>& models, std::optional<int> threads) {
        return api::Engine(api::Models(models), threads.value_or(usable_cores()));
      }))
      .def("call",
           [](const api::Engine& engine, const std::string& command, const std::string& request,
              const std::optional<std::string>& record) {
             api::Arguments arguments(request);
             return interruptible([&](const Watch& watch) {
               return api::call(engine, command, arguments, watch, record);
             });
           })
      .def("match", play_match)
      .def("evaluate", evaluate)
      .def("inputs", inputs);
  module.def("picture", picture);
}

}  // namespace tavli::python
