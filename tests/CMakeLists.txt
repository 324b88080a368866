include(GoogleTest)
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(tavli_test_support STATIC ${support_sources})
target_link_libraries(tavli_test_support
  PUBLIC tavli_engine nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
target_compile_definitions(tavli_test_support PUBLIC
  TAVLI_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TAVLI_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Makes FOLDER_tests from every *_test.cpp under tests/FOLDER, linked to the given libraries.
function(add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(${folder}_tests ${sources})
    target_link_libraries(${folder}_tests PRIVATE tavli_test_support ${ARGN})
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                         PROPERTIES LABELS ${folder} TIMEOUT 300)
  endif()
endfunction()

add_tests(engine)
add_tests(nn tavli_nn)
add_tests(eval tavli_eval tavli_nn)
add_tests(tools tavli_nn)
if(TARGET tools_tests)
  add_dependencies(tools_tests tavli)
endif()
