install(FILES tavli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME tavli
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/models/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/models)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The tavli developers")
set(CPACK_PACKAGE_DESCRIPTION
    "Rates positions, plays and analyses games, trains by self-play and runs tournaments.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gnubg, openmpi-bin, python3-numpy, xdg-utils")
if(TARGET tavli-train)
  # LibTorch accepts any BLAS, but is many times slower with the reference one.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libopenblas0)
endif()
include(CPack)
