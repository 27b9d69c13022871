include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/forsmith")
install(TARGETS forsmith)
install(TARGETS ${FORSMITH_LIBRARIES} EXPORT forsmith INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/forsmith")
install(EXPORT forsmith NAMESPACE forsmith:: FILE forsmith-targets.cmake DESTINATION "${package_folder}")
install(DIRECTORY ${FORSMITH_LIBRARIES} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/forsmith" FILES_MATCHING PATTERN "*.hpp"
  PATTERN benchmarks EXCLUDE PATTERN shipped EXCLUDE PATTERN templates EXCLUDE)
write_basic_package_version_file(forsmith-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/forsmith-config.cmake "${PROJECT_BINARY_DIR}/forsmith-config-version.cmake" DESTINATION "${package_folder}")

install(DIRECTORY experiments/shipped/ DESTINATION "${CMAKE_INSTALL_DATADIR}/forsmith/experiments")
install(FILES cli/completion/forsmith.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME forsmith)
install(FILES cli/completion/_forsmith DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions")
install(FILES README.md LICENSE CITATION.cff TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Forsmith authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "redis-server (>= 5:6.2), gnuplot-nox | gnuplot")
# For programs that use the libraries.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libfmt-dev, libhiredis-dev, libssl-dev, nlohmann-json3-dev, pkg-config")
include(CPack)
