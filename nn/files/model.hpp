#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/search/evaluator.hpp"
#include "nn/files/safetensors.hpp"
#include "nn/network.hpp"

namespace tavli::nn {

inline constexpr TensorFile::Format kModelFormat{"tavli-model", 1};

/// How a model was made.
struct Provenance {
  std::uint64_t seed = 0;
  std::uint64_t games = 0;         ///< Of self-play, those of its ancestors included.
  std::uint64_t core_seconds = 0;  ///< Likewise.
  std::string parent;              ///< The hash of the model that it went on from, if any.
  std::string settings;            ///< The trainer's, as options.
};

struct Model {
  Network network;
  Provenance provenance;
};

/// Sixteen hexadecimal digits that depend on the weights alone. Results name a model by them.
std::string hash_of(const Network& network);

SharedEvaluator make_evaluator(const Network& network);

/// Throws InputError, whose message goes on from "cannot use the model FILE: ".
Model parse_model(std::string_view bytes);
std::string serialise_model(const Model& model);

// A checkpoint holds a model among other things.
void store_model(const Model& model, TensorFile& file);
Model fetch_model(const TensorFile& file);

}  // namespace tavli::nn
