file(GLOB rules_sources CONFIGURE_DEPENDS rules/*.cpp)
add_library(tavli_rules OBJECT ${rules_sources})

# The bear-off tables are worked out with our own move generator, and embedded.
set(bearoff_file ${CMAKE_CURRENT_BINARY_DIR}/bearoff.bin)
add_executable(make_bearoff bearoff/generator/main.cpp)
target_link_libraries(make_bearoff PRIVATE tavli_rules)
set_target_properties(make_bearoff PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${bearoff_file} COMMAND make_bearoff ${bearoff_file}
                   DEPENDS make_bearoff COMMENT "Working out the bear-off tables")
set_source_files_properties(bearoff/bearoff.cpp PROPERTIES
  COMPILE_DEFINITIONS TAVLI_BEAROFF_FILE="${bearoff_file}" OBJECT_DEPENDS ${bearoff_file})

if(TAVLI_SANITIZE MATCHES thread)
  set_source_files_properties(support/thread_pool.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS TAVLI_SANITIZE_THREADS)
endif()

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp notation/*.cpp bearoff/*.cpp match/*.cpp
     search/*.cpp)
add_library(tavli_engine STATIC ${sources} $<TARGET_OBJECTS:tavli_rules>)
target_link_libraries(tavli_engine PUBLIC fmt::fmt Threads::Threads PRIVATE TBB::tbb ${UTF8PROC})

# The same with its assertions. Tests link these objects, which then stand in for the library's.
if(GTest_FOUND AND NOT TAVLI_SANITIZE)
  add_library(tavli_checked OBJECT ${sources} ${rules_sources})
  target_link_libraries(tavli_checked PUBLIC fmt::fmt TBB::tbb ${UTF8PROC})
  target_compile_definitions(tavli_checked PRIVATE TAVLI_ASSERTIONS)
  target_compile_options(tavli_checked PRIVATE -O1)
  set_target_properties(tavli_checked PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(tavli_checked tavli_engine)
endif()
