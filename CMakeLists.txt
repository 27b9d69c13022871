cmake_minimum_required(VERSION 3.20)
project(forsmith VERSION 1.0.0 DESCRIPTION "What a forgery costs on a hash-based signature" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# The checks left out sit on every member access, which doubles the build, and a bad pointer still trips AddressSanitizer.
set(CMAKE_CXX_FLAGS_SANITIZE "-Og -g1 -fsanitize=address,undefined -fno-sanitize=null,vptr,alignment,object-size \
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS")
set(CMAKE_CXX_FLAGS_THREADS "-O1 -g1 -fsanitize=thread")
# Most of the compiler's time goes on headers, so a unity build takes a whole target at once.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

option(FORSMITH_TESTS "Build the tests and benchmarks" ON)
option(FORSMITH_PYTHON_MODULE "Build the Python package, with a Python that has nanobind" OFF)
option(FORSMITH_OPENCL "Build the OpenCL engine, if its headers are found" ON)
option(FORSMITH_WERROR "Treat warnings as errors" "$ENV{FORSMITH_WERROR}")

include(cmake/Requirements.cmake)
include(cmake/Embed.cmake)
include(cmake/Targets.cmake)

# Each library depends only on those before it.
foreach(folder IN ITEMS support schemes mitigations analysis oracle attack experiments cli)
  include(${folder}/target.cmake)
endforeach()

if(FORSMITH_PYTHON_MODULE)
  include(python/target.cmake)
endif()

include(cmake/Install.cmake)

if(FORSMITH_TESTS)
  enable_testing()
  include(cmake/Tests.cmake)
endif()
