# Self-play, plans and run folders need no LibTorch, so `tavli` has them too.
file(GLOB sources CONFIGURE_DEPENDS play/*.cpp plan/*.cpp run/*.cpp)
add_library(tavli_selfplay STATIC ${sources})
target_link_libraries(tavli_selfplay PUBLIC tavli_nn tavli_eval)

# Highway includes this file once for each instruction set.
add_library(tavli_sparse OBJECT learn/sparse_rows.cpp)
target_link_libraries(tavli_sparse PUBLIC hwy::hwy)
set_target_properties(tavli_sparse PROPERTIES UNITY_BUILD OFF)

find_optional(TAVLI_TRAINER Torch)
if(NOT Torch_FOUND)
  message(STATUS "Without LibTorch, tavli-train is not built")
  return()
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_optional(TAVLI_MPI MPI COMPONENTS CXX)

file(GLOB sources CONFIGURE_DEPENDS learn/*.cpp cluster/*.cpp loop/*.cpp)
list(FILTER sources EXCLUDE REGEX sparse_rows)
add_library(tavli_train STATIC ${sources} $<TARGET_OBJECTS:tavli_sparse>)
target_link_libraries(tavli_train PUBLIC tavli_selfplay PRIVATE torch ${CMAKE_DL_LIBS})
if(MPI_FOUND)
  target_link_libraries(tavli_train PRIVATE MPI::MPI_CXX)
  target_compile_definitions(tavli_train PUBLIC TAVLI_WITH_MPI)
endif()

# One file sees LibTorch's headers.
set_source_files_properties(learn/learner.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
