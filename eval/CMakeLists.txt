file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(tavli_eval STATIC ${sources})
target_link_libraries(tavli_eval PUBLIC tavli_engine nlohmann_json::nlohmann_json
                                 PRIVATE Eigen3::Eigen Boost::filesystem)

# Boost's headers are slow to compile, and these files seldom change.
set_source_files_properties(players/child_process.cpp statistics/per_game.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
