# Programs that use the installed package, as a user's would. .ci/package builds and runs them away from the source.
cmake_minimum_required(VERSION 3.20)
project(outside LANGUAGES CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
find_package(forsmith REQUIRED)
enable_testing()

function(add_program name source library)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE forsmith::${library})
  target_compile_options(${name} PRIVATE -Wall -Wextra -Werror)
  add_test(NAME ${name} COMMAND ${name})
endfunction()

add_program(own_scheme own_scheme.cpp attack)
add_program(released_names released_names.cpp forsmith)

# Some kernel templates need a vector instruction set, so this file is compiled but not run.
add_library(released_headers OBJECT released_headers.cpp)
target_link_libraries(released_headers PRIVATE forsmith::forsmith)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  target_compile_options(released_headers PRIVATE -mavx2)
endif()

# Each C++ block of the manual's page on the library is a program. Its first line names it and the library it links.
file(READ "${FORSMITH_DOCS}/library.md" page)
while(page MATCHES "```cpp\n(// ([a-z_]+)\\.cpp: link forsmith::([a-z]+)\n[^`]*)```(.*)")
  set(page "${CMAKE_MATCH_4}")
  file(WRITE "${PROJECT_BINARY_DIR}/${CMAKE_MATCH_2}.cpp" "${CMAKE_MATCH_1}")
  add_program(${CMAKE_MATCH_2} "${PROJECT_BINARY_DIR}/${CMAKE_MATCH_2}.cpp" ${CMAKE_MATCH_3})
endwhile()

# .ci/package reads this map, to see what a program that only estimates was linked with.
target_link_options(estimating PRIVATE "LINKER:-Map=${PROJECT_BINARY_DIR}/estimating.map")
