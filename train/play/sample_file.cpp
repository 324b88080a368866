#include "train/play/sample_file.hpp"

#include <cstdint>
#include <vector>

#include "nn/files/selfplay_format.hpp"

namespace tavli::train {
namespace {

constexpr int kPlaces = kBar + 1;

int input_width(Game game) {
  return nn::input_count(game, nn::FeatureVersion::kNewest);
}

/// Adds a tensor whose rows `write` fills, one for each sample.
template <class T, class Write>
void add_tensor(nn::TensorFile& file, const std::string& name, nn::TensorFile::Dimensions row,
                std::span<const Samples> games, Write write) {
  std::size_t width = 1;
  for (const std::int64_t size : row) width *= size;
  std::int64_t rows = 0;
  for (const Samples& samples : games) rows += std::ssize(samples);
  std::vector<T> values(rows * width);
  T* next = values.data();
  for (std::size_t index = 0; index < games.size(); ++index) {
    for (const Sample& sample : games[index]) {
      write(sample, index, std::span(next, width));
      next += width;
    }
  }
  row.insert(row.begin(), rows);
  file.set(name, row, values.data());
}

}  // namespace

nn::TensorFile sample_file(Game game, std::span<const Samples> games, bool with_inputs) {
  using Byte = std::uint8_t;
  nn::TensorFile file(nn::kSelfPlayFormat);
  file.set_text("game", std::string(name_of(game)));
  const auto add_places = [&](const std::string& name, auto value_of) {
    add_tensor<Byte>(file, name, {2, kPlaces}, games, [&](const Sample& sample, auto, auto row) {
      for (Point point = kOff; point <= kBar; ++point) {
        row[point] = value_of(sample.position.us, point);
        row[kPlaces + point] = value_of(sample.position.them, point);
      }
    });
  };
  add_places("checkers", [](const Side& side, Point point) { return side.count(point); });
  add_places("pinned", [](const Side& side, Point point) { return side.pinned().contains(point); });
  add_tensor<float>(file, "targets", {kOutcomeCount}, games,
                    [](const Sample& sample, auto, auto row) {
                      std::ranges::copy(sample.target.values, row.begin());
                    });
  add_tensor<Byte>(file, "possible", {kOutcomeCount}, games,
                   [&](const Sample& sample, auto, auto row) {
                     const OutcomeSet possible = possible_outcomes(game, sample.position);
                     for (int i = 0; i < kOutcomeCount; ++i) row[i] = possible[i];
                   });
  add_tensor<Byte>(file, "option", {}, games,
                   [](const Sample& sample, auto, auto row) { row[0] = sample.option; });
  add_tensor<Byte>(file, "duel", {}, games,
                   [](const Sample& sample, auto, auto row) { row[0] = sample.duel; });
  add_tensor<std::uint64_t>(file, "game_index", {}, games,
                            [](const Sample&, std::size_t index, auto row) { row[0] = index; });
  if (with_inputs) {
    file.set_text("feature_version", std::to_string(static_cast<int>(nn::FeatureVersion::kNewest)));
    add_tensor<float>(file, "inputs", {input_width(game)}, games,
                      [&](const Sample& sample, auto, auto row) {
                        nn::encode(Rules::of(game, sample.option), sample.position, row);
                      });
  }
  return file;
}

}  // namespace tavli::train
