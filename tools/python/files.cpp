#include "engine/support/files.hpp"

#include <utility>

#include "nn/files/model.hpp"
#include "nn/files/selfplay_format.hpp"
#include "tools/python/bindings.hpp"

namespace tavli::python {
namespace {

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;
/// Weights as [inputs, outputs], and a bias.
using LayerArrays = std::vector<std::pair<Floats, Floats>>;

void store_layers(const LayerArrays& layers, std::string_view name, nn::TensorFile& file) {
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (const auto& [kind, array] :
         {std::pair("weight", &layers[i].first), {"bias", &layers[i].second}}) {
      file.set(fmt::format("{}.{}.{}", name, i, kind),
               {array->shape(), array->shape() + array->ndim()}, array->data());
    }
  }
}

std::string widths_of(const LayerArrays& layers) {
  std::vector<int> widths;
  for (std::size_t i = 0; i + 1 < layers.size(); ++i)
    widths.push_back(static_cast<int>(layers[i].second.size()));
  return nn::format_widths(widths);
}

/// The arrays are held to all that a model file is, by reading them as one.
std::string save_model(const std::string& path, const std::string& game, const LayerArrays& main,
                       const std::optional<LayerArrays>& scout, bool force) {
  refuse_to_overwrite(path, force);
  if (main.size() < 2 || (scout && scout->size() != 2)) {
    throw InputError("a model needs a hidden layer before its outputs, and a scout has just one");
  }
  nn::Model model{nn::random_network(parse_game(game), {{1}, 1}, Random(0)), {}};
  // A scout that scores every play alike keeps them all.
  model.network.scout.back().weights.setZero();
  nn::TensorFile file(nn::kModelFormat);
  nn::store_model(model, file);
  store_layers(main, "main", file);
  file.set_text("shape", widths_of(main));
  if (scout) {
    store_layers(*scout, "scout", file);
    file.set_text("scout", widths_of(*scout));
  }
  try {
    model = nn::fetch_model(file);
  } catch (const InputError& error) {
    throw InputError("cannot save the model: {}", error.what());
  }
  replace_file(path, nn::serialise_model(model));
  return nn::hash_of(model.network);
}

py::dict read_selfplay(const std::string& path) {
  constexpr std::size_t kMaxBytes = std::size_t{8} << 30;
  const std::string bytes = read_file(path, kMaxBytes);
  py::dict arrays;
  try {
    const nn::TensorFile file = nn::TensorFile::parse(bytes, nn::kSelfPlayFormat);
    for (const auto& [name, tensor] : file.tensors()) {
      // Such as F32 or U8.
      const std::string type = fmt::format("<{}{}", to_lower(tensor.type.substr(0, 1)),
                                           to_int(tensor.type.substr(1)).value_or(0) / 8);
      arrays[name.c_str()] = py::module_::import("numpy")
                                 .attr("frombuffer")(py::bytearray(tensor.bytes), type)
                                 .attr("reshape")(tensor.dimensions);
    }
  } catch (const InputError& error) {
    throw InputError("cannot read {}: {}", quote(path), error.what());
  }
  return arrays;
}

}  // namespace

void bind_files(py::module_& module) {
  module.def("save_model", save_model);
  module.def("read_selfplay", read_selfplay);
}

}  // namespace tavli::python
