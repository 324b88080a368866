#include "nn/files/model.hpp"

#include "engine/notation/position_text.hpp"
#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "nn/inference/network_evaluator.hpp"
#include "nn/inputs/features.hpp"

namespace tavli::nn {
namespace {

// Eigen keeps a column for each input, which in the file's row-major order is [inputs, outputs].

void store_layers(const Layers& layers, std::string_view name, TensorFile& file) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Layer& layer = layers[i];
    file.set(fmt::format("{}.{}.weight", name, i), {layer.inputs(), layer.outputs()},
             layer.weights.data());
    file.set(fmt::format("{}.{}.bias", name, i), {layer.outputs()}, layer.bias.data());
  }
}

Layers fetch_layers(const TensorFile& file, std::string_view name, int inputs,
                    std::vector<int> widths, int outputs) {
  widths.push_back(outputs);
  Layers layers;
  for (const int width : widths) {
    Layer layer{Eigen::MatrixXf(width, inputs), Eigen::VectorXf(width)};
    const std::string prefix = fmt::format("{}.{}", name, layers.size());
    file.get(prefix + ".weight", {inputs, width}, layer.weights.data());
    file.get(prefix + ".bias", {width}, layer.bias.data());
    layers.push_back(std::move(layer));
    inputs = width;
  }
  return layers;
}

FeatureVersion fetch_features(const TensorFile& file) {
  constexpr auto kNewest = static_cast<std::uint64_t>(FeatureVersion::kNewest);
  const std::uint64_t version = file.number("feature_version");
  if (version < 1 || version > kNewest) {
    throw InputError("it has feature version {}, and this tavli knows 1 to {}: use a newer tavli",
                     version, kNewest);
  }
  return static_cast<FeatureVersion>(version);
}

template <class Matrix>
std::string_view bytes_of(const Matrix& matrix) {
  return {reinterpret_cast<const char*>(matrix.data()), matrix.size() * sizeof(float)};
}

}  // namespace

std::string hash_of(const Network& network) {
  std::uint64_t sum = checksum(name_of(network.game));
  for (const Layers* layers : {&network.main, &network.scout}) {
    for (const Layer& layer : *layers) {
      sum = checksum(bytes_of(layer.bias), checksum(bytes_of(layer.weights), sum));
    }
  }
  return fmt::format("{:016x}", sum);
}

SharedEvaluator make_evaluator(const Network& network) {
  return std::make_shared<NetworkEvaluator>(network, hash_of(network));
}

void store_model(const Model& model, TensorFile& file) {
  const auto& [network, provenance] = model;
  const Shape shape = network.shape();
  file.set_text("game", std::string(name_of(network.game)));
  file.set_text("feature_version", std::to_string(static_cast<int>(network.features)));
  file.set_text("shape", format_widths(shape.hidden));
  file.set_text("scout", std::to_string(shape.scout));
  file.set_text("seed", std::to_string(provenance.seed));
  file.set_text("games", std::to_string(provenance.games));
  file.set_text("core_seconds", std::to_string(provenance.core_seconds));
  file.set_text("parent", provenance.parent);
  file.set_text("settings", printable(provenance.settings));
  store_layers(network.main, "main", file);
  store_layers(network.scout, "scout", file);
}

Model fetch_model(const TensorFile& file) {
  const Game game = parse_game(file.text("game"));
  const FeatureVersion features = fetch_features(file);
  if (features < first_version(game)) {
    throw InputError("{} has no feature version {}", title_of(game), static_cast<int>(features));
  }
  const int inputs = input_count(game, features);
  const int scout = parse_widths(file.text("scout")).front();
  Model model{{game, features,
               fetch_layers(file, "main", inputs, parse_widths(file.text("shape")), kOutcomeCount),
               fetch_layers(file, "scout", board_inputs(game), {scout}, 1)},
              {file.number("seed"), file.number("games"), file.number("core_seconds"),
               file.text("parent"), file.text("settings")}};
  if (!model.network.is_sound()) {
    throw InputError("it has a weight that is not finite, or is beyond ±{}", kMaxWeight);
  }
  return model;
}

Model parse_model(std::string_view bytes) {
  return fetch_model(TensorFile::parse(bytes, kModelFormat));
}

std::string serialise_model(const Model& model) {
  TensorFile file(kModelFormat);
  store_model(model, file);
  return file.serialise();
}

}  // namespace tavli::nn
