add_compile_options($<$<CONFIG:Release>:-O2>)

add_library(tavli_workload STATIC workload.cpp decisions/decision.cpp)
target_link_libraries(tavli_workload PUBLIC tavli_nn tavli_eval benchmark::benchmark)

add_executable(tavli-label decisions/label.cpp)
target_link_libraries(tavli-label PRIVATE tavli_workload)

add_executable(tavli-match-table match_table.cpp)
target_link_libraries(tavli-match-table PRIVATE tavli_engine)

file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
list(FILTER sources EXCLUDE REGEX server_bench)
add_executable(tavli-bench ${sources})
if(TARGET tavli-serve)
  target_sources(tavli-bench PRIVATE server_bench.cpp)
  target_link_libraries(tavli-bench PRIVATE PkgConfig::HTTPLIB)
  add_dependencies(tavli-bench tavli-serve)
endif()
target_link_libraries(tavli-bench PRIVATE tavli_workload tavli_selfplay benchmark::benchmark_main)
target_compile_definitions(tavli-bench PRIVATE TAVLI_PROGRAM="$<TARGET_FILE:tavli>"
  TAVLI_DECISIONS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/decisions")
add_dependencies(tavli-bench tavli)
