#include "nn/files/embedded.hpp"

#include "engine/support/embed.hpp"

TAVLI_EMBED(tavli_portes_model, TAVLI_MODELS_DIR "/portes.safetensors")
TAVLI_EMBED(tavli_plakoto_model, TAVLI_MODELS_DIR "/plakoto.safetensors")

namespace tavli::nn {

std::string_view embedded_model(Game game) {
  return game == Game::kPortes ? tavli_portes_model() : tavli_plakoto_model();
}

}  // namespace tavli::nn
