find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

# Stands in for someone else's signer.
add_library(tests_signer MODULE tests/signer_library/signer.cpp)
target_link_libraries(tests_signer PRIVATE schemes)
forsmith_compile_options(tests_signer)
add_executable(tests_signer_program tests/signer_library/program.cpp)
target_link_libraries(tests_signer_program PRIVATE schemes)
forsmith_compile_options(tests_signer_program)
add_dependencies(tests_signer tests_signer_program)

add_library(tests_opencl_faults MODULE tests/opencl_faults/preload.cpp)
target_link_libraries(tests_opencl_faults PRIVATE ${CMAKE_DL_LIBS})
forsmith_compile_options(tests_opencl_faults)

# One program, since a unity build then reads GoogleTest's headers only twice. Tests spend their time in the libraries,
# so optimising them would only slow the build.
set(test_sources "")
foreach(area IN ITEMS support schemes analysis attack experiments fuzz oracle cli)
  forsmith_sources(sources tests/${area})
  string(REGEX REPLACE "support|schemes|analysis|attack|experiments|fuzz" libraries group ${area})
  string(REGEX REPLACE "oracle|cli" processes group ${group})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  list(APPEND test_sources ${sources})
endforeach()
add_executable(forsmith_tests ${test_sources})
set_target_properties(forsmith_tests PROPERTIES UNITY_BUILD_MODE GROUP)
target_link_libraries(forsmith_tests PRIVATE experiments GTest::gmock GTest::gtest_main rapidcheck OpenSSL::Crypto)
# ThreadSanitizer stays on: the linker may take the tests' copy of an inline function, and would hide its atomics.
target_compile_options(forsmith_tests PRIVATE -O0 -fno-sanitize=address,undefined)
target_compile_definitions(forsmith_tests PRIVATE FORSMITH_PROGRAM="$<TARGET_FILE:forsmith>"
  FORSMITH_SIGNER="$<TARGET_FILE:tests_signer>" FORSMITH_SOURCE="${PROJECT_SOURCE_DIR}"
  FORSMITH_OPENCL_FAULTS="$<TARGET_FILE:tests_opencl_faults>")
add_dependencies(forsmith_tests forsmith tests_signer tests_opencl_faults)
forsmith_compile_options(forsmith_tests)
gtest_discover_tests(forsmith_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
  PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)

add_executable(forsmith_self_check tests/processors/self_check.cpp)
target_link_libraries(forsmith_self_check PRIVATE schemes)
forsmith_compile_options(forsmith_self_check)

forsmith_sources(benchmark_sources experiments/benchmarks)
add_executable(forsmith_benchmarks ${benchmark_sources})
target_link_libraries(forsmith_benchmarks PRIVATE experiments benchmark::benchmark ${CMAKE_DL_LIBS})
target_compile_options(forsmith_benchmarks PRIVATE -O0)
target_compile_definitions(forsmith_benchmarks PRIVATE FORSMITH_PROGRAM="$<TARGET_FILE:forsmith>")
add_dependencies(forsmith_benchmarks forsmith)
forsmith_compile_options(forsmith_benchmarks)

if(FORSMITH_PYTHON_MODULE)
  add_test(NAME SlowPython.Suite WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMAND "${Python_EXECUTABLE}" -B -m pytest -q -p no:cacheprovider)
  set_tests_properties(SlowPython.Suite PROPERTIES TIMEOUT 600
    ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python;FORSMITH_PROGRAM=$<TARGET_FILE:forsmith>")
endif()
