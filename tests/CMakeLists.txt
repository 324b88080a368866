include(GoogleTest)
add_compile_options($<$<CONFIG:Release>:-O0>)  # They take longer to compile than to run.

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(tavli_test_support STATIC ${support_sources})
target_link_libraries(tavli_test_support
  PUBLIC tavli_engine nlohmann_json::nlohmann_json GTest::gmock GTest::gtest_main)
target_compile_definitions(tavli_test_support PUBLIC
  TAVLI_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TAVLI_BINARY_DIR="${PROJECT_BINARY_DIR}")

# Makes FOLDER_tests from every *_test.cpp under tests/FOLDER, linked to the given libraries.
function(add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE tavli_test_support ${ARGN}
                        $<TARGET_NAME_IF_EXISTS:tavli_checked>)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES LABELS ${folder} TIMEOUT 300)
endfunction()

add_tests(engine)
add_tests(nn tavli_nn)
# The naive inputs take longer to run than to compile.
set_source_files_properties(nn/inputs_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
add_tests(eval tavli_eval tavli_nn)
add_tests(api tavli_api)
add_tests(tools tavli_nn)
add_dependencies(tools_tests tavli)
add_tests(c tavli::tavli)
add_dependencies(c_tests tavli tavli-example)
target_compile_definitions(c_tests PRIVATE TAVLI_LIBRARY="$<TARGET_FILE:libtavli>")

# A test for each file, with the Python that the module is built for.
function(add_pytests folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.py)
  foreach(file ${files})
    cmake_path(GET file STEM name)
    add_test(NAME ${folder}.${name}
             COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(${folder}.${name} PROPERTIES LABELS ${folder} TIMEOUT 600 ENVIRONMENT
      "TAVLI=$<TARGET_FILE:tavli>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
  endforeach()
endfunction()

if(TARGET tavli_python)
  add_pytests(python)
endif()
if(TARGET tavli-serve AND Python_EXECUTABLE)
  add_pytests(web)
endif()

if(TARGET tavli_train)
  add_tests(train tavli_train)
  add_dependencies(train_tests tavli tavli-train)
endif()

if(TAVLI_SANITIZE MATCHES fuzzer)
  add_executable(fuzz fuzz/targets.cpp)
  target_link_libraries(fuzz PRIVATE tavli_ubgi -fsanitize=fuzzer)
  foreach(target position id play record sgf sitting contest request model ubgi)
    # New inputs go to the first folder, so the seeds stay as they are.
    set(corpus ${PROJECT_BINARY_DIR}/corpus/${target})
    file(MAKE_DIRECTORY ${corpus})
    add_test(NAME fuzz.${target} COMMAND fuzz -seed=1 -runs=10000 ${corpus}
                                         ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds/${target})
    set_tests_properties(fuzz.${target} PROPERTIES ENVIRONMENT TAVLI_FUZZ=${target} LABELS fuzz)
  endforeach()
else()
  # Compiled all the same, so that it is linted and cannot go stale.
  add_library(fuzz OBJECT fuzz/targets.cpp)
  target_link_libraries(fuzz PRIVATE tavli_ubgi)
endif()
