file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(tavli_nn STATIC ${sources})
target_link_libraries(tavli_nn PUBLIC tavli_engine Eigen3::Eigen hwy::hwy
                               PRIVATE nlohmann_json::nlohmann_json)

# Highway includes this file once for each instruction set.
set_source_files_properties(inference/kernels.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -fno-math-errno)

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.safetensors)
set_source_files_properties(files/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS TAVLI_MODELS_DIR="${PROJECT_SOURCE_DIR}/models"
  OBJECT_DEPENDS "${models}")
