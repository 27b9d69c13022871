find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

forsmith_sources(native_sources python/native)
nanobind_add_module(_native NB_SUPPRESS_WARNINGS NOMINSIZE ${native_sources})
target_include_directories(_native PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(_native PRIVATE experiments)
# The module spends its time in the libraries, so it is optimised only lightly.
target_compile_options(_native PRIVATE $<$<CONFIG:Release>:-Og>)
forsmith_compile_options(_native)

if(SKBUILD)
  install(TARGETS _native LIBRARY DESTINATION forsmith COMPONENT python)
  install(TARGETS forsmith RUNTIME DESTINATION "${SKBUILD_SCRIPTS_DIR}" COMPONENT python)
  return()
endif()

# Outside a wheel, python/ in the build folder is a package that can be imported where it is.
set(package "${PROJECT_BINARY_DIR}/python/forsmith")
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_LIST_DIR}/forsmith" "${CMAKE_CURRENT_LIST_DIR}/forsmith/*.py")
foreach(module IN LISTS modules)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/forsmith/${module}" "${package}/${module}" COPYONLY)
endforeach()
