#include "train/loop/examiner.hpp"

#include <algorithm>
#include <utility>

#include "nn/files/everyday.hpp"
#include "nn/files/model_source.hpp"
#include "train/run/verdict.hpp"

namespace tavli::train {
namespace {

/// The verdict takes this share of the run's time on top, within limits.
constexpr double kVerdictShare = 0.04;
constexpr Seconds kShortestVerdict{0.3};
constexpr Seconds kLongestVerdict{600};
/// Of that, for the matches at 0 ply. Their games are several times quicker.
constexpr double kPlainShare = 0.35;
/// More than this would only settle differences that nobody can feel.
constexpr std::int64_t kMostVerdictGames = 50'000;

}  // namespace

Examiner::Examiner(Opponent opponent, RunFolder& folder, Workers& workers)
    : opponent_(std::move(opponent)), folder_(folder), workers_(workers) {}

std::optional<Strength> Examiner::measure(const RunState& state, Seconds time) {
  const auto& [plan, newest, start, metrics] = state;
  const std::string identity = opponent_.identity();
  const bool opponent_is_start = start &&
                                 identity.find(nn::hash_of(start->network)) != std::string::npos &&
                                 identity.ends_with("at 0 ply");
  // The last model is approved by the verdict.
  const bool guards = start && !state.finished();

  std::optional<BestRecord> best = folder_.best_record();
  // The start, or a model that was measured against another opponent.
  std::optional<nn::Model> old_best;
  if (best ? best->opponent != identity : start.has_value()) old_best = folder_.best_model();
  if (old_best && opponent_is_start && hash_of(old_best->network) == hash_of(start->network)) {
    best = {identity, 0};
    folder_.save_best(*old_best, *best);
    old_best.reset();
  }

  const int matches = 1 + (old_best ? 1 : 0) + (guards && !opponent_is_start ? 1 : 0);
  const MatchTerms terms{.rules = plan.recipe.play.rules,
                         .seed = random_for(plan.seed(), Purpose::kMeasuring).next(),
                         .time = time / matches};
  if (old_best) {
    best = {identity, workers_.measure(old_best->network, opponent_, terms).points.value};
    if (workers_.must_stop()) return std::nullopt;
    folder_.save_best(*old_best, *best);
  }
  const Strength strength = workers_.measure(newest.network, opponent_, terms);
  if (workers_.must_stop()) return std::nullopt;
  if (!best || strength.points.value > best->points) {
    folder_.save_best(newest, {identity, strength.points.value});
  }
  if (guards) {
    const Strength lead = opponent_is_start
                              ? strength
                              : workers_.measure(newest.network, {"start", start->network}, terms);
    if (!workers_.must_stop() && is_no_worse(lead)) folder_.approve(newest);
  }
  return strength;
}

std::optional<std::string> Examiner::judge(const RunState& state) {
  const auto& [plan, newest, start, metrics] = state;
  std::vector<std::pair<std::string, Opponent>> rivals;
  const std::string everyday = nn::everyday_source(plan.game());
  rivals.emplace_back(everyday == "builtin" ? "the built-in one" : "your everyday model",
                      Opponent(everyday, nn::everyday_model(plan.game()).network));
  if (start && hash_of(start->network) != hash_of(*rivals.front().second.network())) {
    rivals.emplace(rivals.begin(), "the one that it went on from",
                   Opponent(folder_.path() / kStartFile, start->network));
  }

  const Seconds time =
      std::clamp(Seconds(kVerdictShare * metrics->seconds), kShortestVerdict, kLongestVerdict) /
      rivals.size();
  std::vector<Comparison> comparisons;
  for (const auto& [title, rival] : rivals) {
    const auto play = [&](int ply, double share) {
      return workers_.measure(
          newest.network, rival,
          {plan.recipe.play.rules, random_for(plan.seed(), Purpose::kVerdict).stream(ply).next(),
           ply, share * time, kMostVerdictGames});
    };
    comparisons.push_back({title, rival.name(), play(0, kPlainShare), play(1, 1 - kPlainShare)});
  }
  if (workers_.must_stop()) return std::nullopt;

  const bool approved = !start || comparisons.front().is_harmless();
  if (start && approved) folder_.approve(newest);
  // Earlier models were approved at 0 ply alone, and may share this one's fault.
  if (start && comparisons.front().searched.is_behind()) folder_.approve(*start);
  return describe_verdict(plan, folder_.path(), comparisons, approved);
}

}  // namespace tavli::train
