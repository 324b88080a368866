#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/text.hpp"
#include "tools/api/json.hpp"

namespace tavli::api {

/// A request as a JSON object, whose keys are a command's arguments and options with `_` for `-`.
/// A value is read as the text that would be typed for it, and null as none.
/// Everything here throws InputError.
class Arguments {
 public:
  static constexpr int kMostNesting = 4;
  static constexpr std::size_t kLongestList = 100;

  explicit Arguments(std::string_view json_text);

  void add(const std::string& key, std::string_view value) { rest_[key] = value; }

  /// Each of these takes the key, so that `finish` knows it.
  std::optional<std::string> text(const std::string& key);
  std::string required(const std::string& key);
  /// A list, or one value.
  std::vector<std::string> texts(const std::string& key);
  std::optional<bool> flag(const std::string& key);

  template <class Number>
  std::optional<Number> number(const std::string& key, Number least, Number most) {
    const std::optional<std::string> value = text(key);
    if (!value) return std::nullopt;
    return read_number("--" + replace_all(key, "_", "-"), *value, least, most);
  }

  /// Refuses any key that has not been taken.
  void finish() const;

 private:
  Json take(const std::string& key);

  Json rest_;
};

/// The key of a game's rule option, such as `hit_and_run`.
std::string option_key(Game game);

// These take the keys of their part of a request.
std::optional<std::uint64_t> read_seed(Arguments& arguments);
Rules read_rules(Arguments& arguments);
/// `position`, `dice`, and how they are written.
Question read_position(Arguments& arguments);
/// Those, `play`, and the match.
Question read_question(Arguments& arguments);
RateOptions read_rate_options(Arguments& arguments);
RolloutOptions read_rollout_options(Arguments& arguments);
/// All but the record itself.
AnalysisRequest read_analysis_options(Arguments& arguments);

}  // namespace tavli::api
