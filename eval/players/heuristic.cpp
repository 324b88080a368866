#include "eval/players/heuristic.hpp"

#include <cmath>

#include "eval/players/heuristics/assets.hpp"

namespace tavli::eval {
namespace {

class Heuristic final : public Evaluator {
 public:
  explicit Heuristic(Game game) : game_(game) {}

  Game game() const override { return game_; }
  std::string id() const override { return "heuristic"; }

  void evaluate(const Rules& /*rules*/, std::span<const Position> positions,
                std::span<Chances> chances) const override {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      // The side on roll can still tidy its blots away.
      const float lead = with_game(game_, [&]<class G>(G /*game*/) {
        return assets<G>(positions[i], 0.2F) - assets<G>(positions[i].flipped(), 1);
      });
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
