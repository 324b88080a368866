#include "tests/support/positions.hpp"

#include "engine/rules/plays.hpp"

namespace tavli::test {
namespace {

/// Scatters our checkers, often near home, pinning where Plakoto allows it.
void scatter(Game game, Position& position, Random& random) {
  const int highest = random.chance(0.5) ? 3 + random.below(6) : game == Game::kPortes ? kBar : 24;
  int left = kCheckers;
  for (int stragglers = random.below(3); left > 0;) {
    Point point = stragglers-- > 0 ? 24 - random.below(random.chance(0.5) ? 2 : 8)
                                   : random.below(highest + 1);
    const bool shared = kBoard.contains(point) && position.them.count(across(game, point)) > 0;
    if (shared && (game != Game::kPlakoto || position.them.count(across(game, point)) > 1)) {
      point = kOff;
    } else if (shared && position.us.count(point) == 0 && random.chance(0.5)) {
      position.us.pin(point);
    } else if (shared && position.us.pinned().contains(point)) {
      continue;
    } else if (shared) {
      position.them.pin(across(game, point));
    }
    position.us.add(point);
    --left;
  }
}

/// Fevga's own rules need walls that are nearly made, and checkers still on the start.
void build_walls(Position& position, Random& random) {
  int left = kCheckers;
  const auto place = [&](Point point) {
    if (left == 0 || position.them.count(Fevga::across(point)) > 0) return;
    position.us.add(point);
    --left;
  };
  const Point first = std::array{6, 19, 1 + random.below(19)}[random.below(3)];
  if (random.chance(0.15)) {
    for (int i = 0; i < 14; ++i) place(24);
  } else if (random.chance(0.15)) {
    for (int i = 0; i < 13; ++i) place(1);
  }
  if (random.chance(0.6)) place(24);
  for (Point point = first; point < first + 6; ++point) {
    if (random.chance(0.85)) place(point);
  }
  int tries = 0;
  while (left > 0) {
    place(tries++ < 40 ? std::min(first + random.below(10), 24) : 1 + random.below(24));
  }
}

Position set_up_at_random(Game game, Random& random) {
  for (;;) {
    Position position;
    const bool walls = game == Game::kFevga && random.chance(0.7);
    for (int side = 0; side < 2; ++side) {
      position = position.flipped();
      walls ? build_walls(position, random) : scatter(game, position, random);
    }
    if (!outcome_of(position) && can_ever_move({game}, position)) return position;
  }
}

}  // namespace

std::vector<Position> sample_positions(const Rules& rules, int count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Position> positions;
  Position position = starting_position(rules.game);
  while (std::ssize(positions) < count) {
    positions.push_back(position);
    positions.push_back(set_up_at_random(rules.game, random));
    const Plays plays = legal_plays(rules, position, roll(random));
    position = plays[random.below(static_cast<int>(plays.size()))];
    if (outcome_of(position)) position = starting_position(rules.game);
  }
  return positions;
}

std::string as_utf16(std::string_view text) {
  std::string bytes = "\xff\xfe";
  for (const char c : text) {
    if (c == '\n') bytes.append({'\r', '\0'});
    bytes.append({c, '\0'});
  }
  return bytes;
}

}  // namespace tavli::test
