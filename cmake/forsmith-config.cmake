# Defines forsmith::support, ::schemes, ::mitigations, ::analysis, ::oracle, ::attack and ::experiments. Each brings
# those before it, and forsmith::forsmith brings all.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(OpenMP COMPONENTS CXX)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(OpenSSL COMPONENTS Crypto)
find_dependency(SQLite3)
find_dependency(PkgConfig)
pkg_check_modules(hiredis REQUIRED QUIET IMPORTED_TARGET hiredis)
include("${CMAKE_CURRENT_LIST_DIR}/forsmith-targets.cmake")
if(NOT TARGET forsmith::forsmith)
  add_library(forsmith::forsmith ALIAS forsmith::experiments)
  # In release 1.0, forsmith::schemes knew the names of the patches.
  set_property(TARGET forsmith::schemes APPEND PROPERTY INTERFACE_LINK_LIBRARIES forsmith::mitigations)
endif()
