#include "nn/files/embedded.hpp"

#include "engine/support/embed.hpp"

#define TAVLI_MODEL(Type, name) TAVLI_EMBED(tavli_##name, TAVLI_MODELS_DIR "/" #name ".safetensors")
TAVLI_GAMES(TAVLI_MODEL)

namespace tavli::nn {

std::string_view embedded_model(Game game) {
#define TAVLI_BYTES(Type, name) tavli_##name(),
  return ByGame<std::string_view>{{TAVLI_GAMES(TAVLI_BYTES)}}[game];
}

}  // namespace tavli::nn
