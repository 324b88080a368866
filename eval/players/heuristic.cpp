#include "eval/players/heuristic.hpp"

#include <cmath>

namespace tavli::eval {
namespace {

/// What the side on roll has, in pips. `danger` weighs its blots.
float assets(Game game, const Position& position, float danger) {
  const auto& [us, them] = position;
  float total = static_cast<float>(4 * us.off() - us.pips()) - 0.2F * us.pips(kHomeEdge);
  if (!position.has_contact()) return total;

  const PointSet useful =
      game == Game::kPortes ? PointSet::between(3, 8) : PointSet::between(2, 18);
  total += 2 * us.made().size() + 4 * (us.made() & useful).size() - 6 * us.count(kBar);
  const PointSet attackers = them.free().mirrored();
  for (const Point blot : us.singles() - them.pinned().mirrored()) {
    const bool direct = (attackers & PointSet::between(std::max(blot - 6, 0), blot)).any();
    const bool distant = (attackers & PointSet::between(std::max(blot - 12, 0), blot)).any();
    // A hit costs the way that the checker has come, and a pin the way that it has yet to go.
    const int loss = game == Game::kPortes ? 8 + opposite(blot) : 5 * blot;
    total -= danger * loss * (direct ? 0.4F : distant ? 0.12F : 0);
  }
  for (const Point point : us.pinned()) total -= 5 * point;
  if (game == Game::kPlakoto) total -= 0.5F * (kCheckers - us.count_above(kHomeEdge));
  return total;
}

class Heuristic final : public Evaluator {
 public:
  explicit Heuristic(Game game) : game_(game) {}

  Game game() const override { return game_; }
  std::string id() const override { return "heuristic"; }

  void evaluate(const Rules& /*rules*/, std::span<const Position> positions,
                std::span<Chances> chances) const override {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      // The side on roll can still tidy its blots away.
      const float lead =
          assets(game_, positions[i], 0.2F) - assets(game_, positions[i].flipped(), 1);
      const float win = 0.5F + 0.5F * lead / (std::abs(lead) + 40);
      chances[i] = {{win, 0, 1 - win, 0, 0}};
    }
  }

 private:
  Game game_;
};

}  // namespace

SharedEvaluator make_heuristic(Game game) {
  return std::make_shared<Heuristic>(game);
}

}  // namespace tavli::eval
