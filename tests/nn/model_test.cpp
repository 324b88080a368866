#include <limits>

#include "engine/notation/dice_text.hpp"
#include "engine/notation/play_text.hpp"
#include "engine/search/search.hpp"
#include "engine/support/text.hpp"
#include "nn/files/embedded.hpp"
#include "nn/files/model_source.hpp"
#include "tests/support/positions.hpp"

namespace tavli::test {
namespace {

nn::Model tiny_model() {
  return {nn::random_network(Game::kPlakoto, {{3, 2}, 2}, Random(1)),
          {7, 100, 5, "abc", "--seed 7"}};
}

/// A whole file with a right checksum, but one piece of metadata changed.
std::string with_metadata(const std::string& key, const std::string& value) {
  nn::TensorFile file(nn::kModelFormat);
  nn::store_model(tiny_model(), file);
  file.set_text(key, value);
  return file.serialise();
}

TEST(ModelFile, ThoseThatAreEmbeddedAreWhole) {
  for (const Game game : kGames)
    EXPECT_EQ(nn::parse_model(nn::embedded_model(game)).network.game, game);
}

TEST(ModelFile, SurvivesARoundTrip) {
  const std::string bytes = serialise_model(tiny_model());
  const nn::Model model = nn::parse_model(bytes);
  EXPECT_EQ(serialise_model(model), bytes);
  EXPECT_EQ(hash_of(model.network), hash_of(tiny_model().network));
  EXPECT_EQ(model.provenance.games, 100);
}

TEST(ModelFile, IsRefusedWhereverItIsCutOrDamaged) {
  const std::string bytes = serialise_model(tiny_model());
  for (std::size_t at = 9; at < bytes.size(); at += 13) {
    ASSERT_THAT([&] { nn::parse_model(bytes.substr(0, at)); }, refuses("truncated")) << at;
    std::string damaged = bytes;
    damaged[at] ^= 1;
    ASSERT_THROW(nn::parse_model(damaged), InputError) << at;
  }
}

TEST(ModelFile, ThatIsForeignOrNewerIsRefusedByCause) {
  nn::Model poisoned = tiny_model();
  poisoned.network.main[1].bias[0] = std::numeric_limits<float>::quiet_NaN();
  for (const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "empty"},
           {"PK\3\4 a zip archive", "not a safetensors file"},
           {std::string("\2\0\0\0\0\0\0\0{}", 10), "not a tavli-model"},
           {serialise_model(tiny_model()) + "x", "no tensor owns"},
           {serialise_model(poisoned), "not finite"},
           {with_metadata("format_version", "2"), "newer tavli"},
           {with_metadata("feature_version", "3"), "newer tavli"},
           {with_metadata("feature_version", "1"), "not F32 of shape"},
           {with_metadata("shape", "4x2"), "not F32 of shape"},
           {with_metadata("game", "portes"), "not F32 of shape"}}) {
    EXPECT_THAT([&] { nn::parse_model(bytes); }, refuses(cause));
  }
}

TEST(ModelFile, OfEveryFeatureVersionStillRatesAsItDid) {
  // If this fails, a feature has changed: that needs a new feature version beside the old one.
  for (const auto& [name, expected] : {std::pair("portes", 42.0361),
                                       {"plakoto", 28.6563},
                                       {"portes-features2", 36.4173},
                                       {"plakoto-features2", 41.4910}}) {
    const nn::Model model = nn::load_model(data_file(fmt::format("v1/{}.safetensors", name)));
    const Game game = model.network.game;
    double sum = 0;
    for (const Position& position : sample_positions(Rules::of(game, true), 200, 2)) {
      sum += equity(reference_chances(model.network, Rules::of(game, true), position));
    }
    EXPECT_NEAR(sum, expected, 1e-3) << name;
  }
}

TEST(ShippedModels, MakeThePointsThatEveryoneMakes) {
  const Position start = starting_position(Game::kPortes);
  for (const auto& [roll, play] :
       {std::pair("31", "8/5 6/5"), {"42", "8/4 6/4"}, {"61", "13/7 8/7"}}) {
    for (const bool hit_and_run : {false, true}) {
      for (const int ply : {0, 2}) {
        const Rules rules = Rules::of(Game::kPortes, hit_and_run);
        const Dice dice = parse_dice(roll);
        Search search(rules, *nn::builtin_evaluator(Game::kPortes), {ply});
        EXPECT_EQ(format_play(rules, start, dice, search.choose(start, dice, kPoints)), play);
      }
    }
  }
}

}  // namespace
}  // namespace tavli::test
