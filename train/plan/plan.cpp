#include "train/plan/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/support/text.hpp"
#include "nn/network.hpp"
#include "train/plan/settings.hpp"

namespace tavli::train {
namespace {

/// The share of a student's budget that its teacher plays, counted in the usual, dearer games.
constexpr double kTaughtShare = 1;

double usual_interval(double seconds) {
  return seconds > 0 ? std::clamp(seconds / 10, 5.0, 300.0) : 300;
}

void read_choices(Plan& plan) {
  for (const Setting& setting : settings()) {
    const auto choice = plan.request.choices.find(setting.name);
    if (choice != plan.request.choices.end()) setting.read(plan, choice->second);
  }
}

/// Checkpoints of versions 1 and 2 hold every setting, and not who chose it. One counts as the
/// trainer's if it has a value that their trainer could choose by itself.
Request request_of_whole_plan(const nlohmann::json& plan) {
  static const std::multimap<std::string, std::string> automatic = {
      {"shape", "256x128"},       {"shape", "384x128x32"},    {"batch", "2048"},
      {"batch", "4096"},          {"replay", "1000000"},      {"round-games", "64"},
      {"reuse", "6.0"},           {"lambda", "0.45"},         {"learning-rate", "0.004"},
      {"learning-rate", "0.001"}, {"sampled-games", "30000"}, {"averaged-games", "600000"},
      {"varied-starts", "0.1"}};
  nlohmann::json values = plan.at("recipe");
  values.update(plan.at("recipe").at("rules"));
  values["scout"] = values.at("shape").at("scout");
  values["shape"] = nn::format_widths(values.at("shape").at("hidden"));
  values.erase("rules");
  values["against"] = plan.at("against");
  if (!plan.at("from").get<std::string>().empty()) values["from"] = plan.at("from");
  if (plan.at("games") > 0) values["games"] = plan.at("games");
  const double seconds = plan.at("seconds");
  const double interval = plan.at("checkpoint_seconds");
  if (seconds > 0) values["time"] = fmt::format("{}s", seconds);
  values["checkpoint-every"] = fmt::format("{}s", interval);

  Request request;
  if (interval == usual_interval(seconds)) request.until_extended.insert("checkpoint-every");
  for (const auto& [key, value] : values.items()) {
    const Choices::value_type choice(replace_all(key, "_", "-"),
                                     value.is_string() ? value.get<std::string>() : value.dump());
    request.choices.insert(choice);
    if (std::ranges::count(automatic, choice) > 0) request.until_extended.insert(choice.first);
  }
  return request;
}

}  // namespace

Plan::Plan(Request asked) : request(std::move(asked)) {
  read_choices(*this);
  checkpoint_seconds = usual_interval(seconds);
  settle(std::numeric_limits<std::uint64_t>::max());
}

bool Plan::has_teacher() const {
  return request.origin && !nn::can_grow(request.origin->shape, recipe.shape);
}

Recipe Plan::recipe_at(std::uint64_t games_played) const {
  Plan now = *this;
  now.settle(games_played);
  now.recipe.play.targets = now.recipe.targets_of(games_played);
  return now.recipe;
}

double Plan::progress(std::uint64_t games_played, double seconds_spent) const {
  return std::max(games > 0 ? static_cast<double>(games_played) / games : 0,
                  seconds > 0 ? seconds_spent / seconds : 0);
}

double Plan::core_hours() const {
  const double by_time = seconds * request.threads / 3600;
  const double by_games = games / kGamesPerCoreHour;
  return seconds > 0 && games > 0 ? std::min(by_time, by_games) : by_time + by_games;
}

void Plan::settle(std::uint64_t games_played) {
  recipe = recipe_for(core_hours(), games_played, request.origin);
  read_choices(*this);
  if (!has_teacher()) {
    recipe.taught_games = 0;
    return;
  }
  // A student starts from random weights, with a teacher in place of the early stages.
  const nn::Shape shape = recipe.shape;
  recipe = recipe_for(core_hours(), games_played, std::nullopt);
  recipe.shape = shape;
  recipe.sampled_games = recipe.averaged_games = 0;
  recipe.taught_games = std::llround(kTaughtShare * core_hours() * kGamesPerCoreHour);
  read_choices(*this);
}

std::string to_json_text(const Request& request) {
  nlohmann::json json = {{"choices", request.choices},
                         {"threads", request.threads},
                         {"until_extended", request.until_extended}};
  if (const auto& origin = request.origin) {
    json["origin"] = {
        {"hidden", origin->shape.hidden}, {"scout", origin->shape.scout}, {"games", origin->games}};
  }
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Request request_from_json_text(const std::string& text, const Origin& model) {
  const auto json = nlohmann::json::parse(text);
  if (json.contains("recipe")) {
    Request request = request_of_whole_plan(json);
    if (request.choices.contains("from")) request.origin = model;
    return request;
  }
  Request request{json.at("choices"), json.at("threads"), {}, json.at("until_extended")};
  if (const auto origin = json.find("origin"); origin != json.end()) {
    request.origin = {{origin->at("hidden"), origin->at("scout")}, origin->at("games")};
  }
  return request;
}

}  // namespace tavli::train
