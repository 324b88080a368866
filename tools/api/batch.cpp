#include "tools/api/batch.hpp"

#include <algorithm>
#include <array>

#include "engine/search/exact.hpp"
#include "engine/support/error.hpp"
#include "nn/inputs/features.hpp"

namespace tavli::api {
namespace {

constexpr std::size_t kChunk = 256;

template <class Work>
void for_each_chunk(const Engine& engine, std::size_t count, Work work) {
  ThreadPool(engine.threads()).for_each((count + kChunk - 1) / kChunk, [&](std::size_t chunk) {
    work(chunk * kChunk, std::min(count, (chunk + 1) * kChunk));
  });
}

}  // namespace

GamePosition read_one(std::span<const std::string_view> positions, std::size_t index) {
  try {
    if (const std::optional<GamePosition> plain = parse_plain_position(positions[index]))
      return *plain;
    Query query = parse_query(positions[index]);
    if (query.dice && !query.dice_from_id)
      throw InputError("it is rated before the roll, so it takes no dice");
    return {query.game, query.position};
  } catch (const InputError& error) {
    throw InputError("position {}: {}", index, error.what());
  }
}

void evaluate(const Engine& engine, const Rules& table, std::span<const std::string_view> positions,
              std::span<Chances> chances) {
  for_each_chunk(engine, positions.size(), [&](std::size_t first, std::size_t end) {
    ByGame<Plays> waiting;
    ByGame<std::array<std::size_t, kChunk>> places;
    for (std::size_t i = first; i < end; ++i) {
      const auto [game, position] = read_one(positions, i);
      if (is_tabled(position)) {
        chances[i] = *tabled_chances(position);
        continue;
      }
      waiting[game].reserve(kChunk);
      places[game][waiting[game].size()] = i;
      waiting[game].push_back(position);
    }
    std::array<Chances, kChunk> answers;
    for (const Game game : kGames) {
      if (waiting[game].empty()) continue;
      engine.models().for_game(game).evaluate(table.for_game(game), waiting[game], answers);
      for (std::size_t i = 0; i < waiting[game].size(); ++i) chances[places[game][i]] = answers[i];
    }
  });
}

void encode(const Engine& engine, const Rules& rules, std::span<const std::string_view> positions,
            std::span<float> inputs) {
  const std::size_t width = nn::input_count(rules.game, nn::FeatureVersion::kNewest);
  for_each_chunk(engine, positions.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      const auto [game, position] = read_one(positions, i);
      if (game != rules.game) {
        throw InputError("position {} is of {}, but the first is of {}", i, title_of(game),
                         title_of(rules.game));
      }
      nn::encode(rules, position, inputs.subspan(i * width, width));
    }
  });
}

}  // namespace tavli::api
