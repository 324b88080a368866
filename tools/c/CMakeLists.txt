add_library(libtavli SHARED tavli.cpp)
add_library(tavli::tavli ALIAS libtavli)
target_link_libraries(libtavli PRIVATE tavli_api)
target_include_directories(libtavli PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Hidden visibility alone would still export the standard library's templates.
target_link_options(libtavli PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(libtavli PROPERTIES OUTPUT_NAME tavli EXPORT_NAME tavli
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

add_executable(tavli-example example.c)
target_link_libraries(tavli-example PRIVATE tavli::tavli)

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tavli)
write_basic_package_version_file(tavli-config-version.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(tavli.pc.in tavli.pc @ONLY)

install(TARGETS libtavli EXPORT tavli)
install(EXPORT tavli NAMESPACE tavli:: FILE tavli-config.cmake DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tavli-config-version.cmake DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tavli.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES example.c DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
