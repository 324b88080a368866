file(GLOB sources CONFIGURE_DEPENDS *.cpp)
# The varied starts need no LibTorch, so the benchmarks take that one file of the trainer.
add_executable(tavli-bench ${sources} ${PROJECT_SOURCE_DIR}/train/play/starts.cpp)
target_link_libraries(tavli-bench PRIVATE tavli_nn tavli_eval benchmark::benchmark_main)
target_compile_definitions(tavli-bench PRIVATE TAVLI_PROGRAM="$<TARGET_FILE:tavli>")
target_compile_options(tavli-bench PRIVATE $<$<CONFIG:Release>:-O2>)
add_dependencies(tavli-bench tavli)
