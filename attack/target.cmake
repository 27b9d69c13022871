# hiredis 0.14 and 1.x name their CMake packages differently, but both ship a pkg-config file.
find_package(PkgConfig REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)

forsmith_library(attack PUBLIC oracle PRIVATE PkgConfig::hiredis)
