find_optional(TAVLI_PYTHON Python COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_optional(TAVLI_PYTHON pybind11 CONFIG)
endif()
if(NOT pybind11_FOUND)
  message(STATUS "Without pybind11, the Python module is not built")
  return()
endif()

# The package is put together in the build folder, where tests and setup.py take it from.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/tavli)
set(package ${PROJECT_BINARY_DIR}/python/tavli)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
Python_add_library(tavli_python MODULE WITH_SOABI ${sources})
target_link_libraries(tavli_python PRIVATE tavli_api pybind11::headers)
set_target_properties(tavli_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})

file(GLOB files CONFIGURE_DEPENDS tavli/*.py tavli/*.pyi tavli/py.typed)
foreach(file ${files})
  configure_file(${file} ${package} COPYONLY)
endforeach()

# Debian's place for it. Elsewhere, pip installs it.
install(TARGETS tavli_python DESTINATION lib/python3/dist-packages/tavli)
install(FILES ${files} DESTINATION lib/python3/dist-packages/tavli)
install(FILES examples/learn.py DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
