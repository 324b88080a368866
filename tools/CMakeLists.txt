# Parsing and printing gain nothing from -O3, and a newcomer waits for this to compile.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB sources CONFIGURE_DEPENDS api/*.cpp)
add_library(tavli_api STATIC ${sources})
target_link_libraries(tavli_api PUBLIC tavli_nn tavli_eval)
target_compile_definitions(tavli_api PUBLIC TAVLI_VERSION="${PROJECT_VERSION}")

# The rest are shells over that.
file(GLOB sources CONFIGURE_DEPENDS ubgi/*.cpp)
add_library(tavli_ubgi STATIC ${sources})
target_link_libraries(tavli_ubgi PUBLIC tavli_api)

file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp output/*.cpp)
add_library(tavli_cli STATIC ${sources})
target_link_libraries(tavli_cli PUBLIC tavli_api tavli_selfplay PRIVATE CLI11::CLI11)

set_source_files_properties(cli/command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # CLI11

file(GLOB sources CONFIGURE_DEPENDS commands/*.cpp play/*.cpp)
add_executable(tavli main.cpp ${sources})
target_link_libraries(tavli PRIVATE tavli_cli tavli_ubgi)
install(TARGETS tavli)

if(TARGET tavli_train)
  add_executable(tavli-train trainer/main.cpp trainer/options.cpp)
  target_link_libraries(tavli-train PRIVATE tavli_cli tavli_train)
  install(TARGETS tavli-train)
endif()

add_subdirectory(c)
add_subdirectory(python)
add_subdirectory(web)
add_subdirectory(package)
