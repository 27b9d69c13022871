# A kernel source ends in the name of its instruction set, and is built only for processors that may have it.
set(FORSMITH_FLAGS_portable "")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(FORSMITH_FLAGS_aes_ni -maes -msse4.1)
  set(FORSMITH_FLAGS_avx2 -mavx2 -mbmi -mbmi2)
  set(FORSMITH_FLAGS_sha_ni -msha -mavx)
  set(FORSMITH_FLAGS_vaes -mvaes -maes -mavx2 -mbmi -mbmi2)
  set(FORSMITH_FLAGS_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi -mbmi2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(FORSMITH_FLAGS_neon "")
  set(FORSMITH_FLAGS_arm_aes -march=armv8-a+crypto)
endif()

function(forsmith_sources result folder)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  set(sources "")
  foreach(source IN LISTS found)
    if(source MATCHES "/experiments/benchmarks/" AND NOT folder MATCHES "benchmarks")
      continue()
    endif()
    if(source MATCHES "/kernels/[^/]*_(portable|aes_ni|avx2|sha_ni|vaes|avx512|neon|arm_aes)\\.cpp$")
      if(NOT DEFINED FORSMITH_FLAGS_${CMAKE_MATCH_1})
        continue()
      endif()
      # Kernels choose their own vectors; the vectoriser only slows their scalar paths.
      set(options -fno-tree-vectorize ${FORSMITH_FLAGS_${CMAKE_MATCH_1}})
      # Unrolled vector code takes minutes to instrument, and its templates are checked in their portable form.
      if(NOT CMAKE_MATCH_1 STREQUAL portable)
        list(APPEND options -fno-sanitize=undefined)
      endif()
      # A checked build still hashes a great deal, so its kernels keep their state in registers.
      list(APPEND options $<$<CONFIG:Sanitize,Threads>:-O2> $<$<CONFIG:Sanitize>:-fno-sanitize-address-use-after-scope>)
      # ThreadSanitizer would slow every hash tenfold, and a kernel touches only the buffers that its caller gives it.
      list(APPEND options -fno-sanitize=thread)
      set_source_files_properties("${source}" PROPERTIES COMPILE_OPTIONS "${options}" SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
    list(APPEND sources "${source}")
  endforeach()
  set(${result} "${sources}" PARENT_SCOPE)
endfunction()

function(forsmith_compile_options target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual $<$<BOOL:${FORSMITH_WERROR}>:-Werror>)
  # Clang's -Wconversion takes in signs, unlike GCC's, and it warns of what libstdc++ 12 itself calls in stable_sort.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-sign-conversion -Wno-deprecated-declarations>)
  # GCC collects its garbage too often for sources as large as a unity build's.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1500000>)
endfunction()

# A library made of every source in the folder of that name. The other arguments are what it links to.
function(forsmith_library name)
  forsmith_sources(sources ${name})
  set(FORSMITH_LIBRARIES ${FORSMITH_LIBRARIES} ${name} PARENT_SCOPE)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME forsmith_${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(${name} PUBLIC cxx_std_20)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition)
  target_link_libraries(${name} ${ARGN})
  forsmith_compile_options(${name})
endfunction()

# Gives a library one small generated source, so that a new commit recompiles nothing else.
function(forsmith_add_version library)
  set(source "${PROJECT_BINARY_DIR}/generated/version.cpp")
  add_custom_target(forsmith_version BYPRODUCTS "${source}" VERBATIM COMMENT "Reading the commit"
    COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DVERSION=${PROJECT_VERSION}" "-DOUTPUT=${source}"
            -P "${PROJECT_SOURCE_DIR}/cmake/WriteVersion.cmake")
  set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${library} PRIVATE "${source}")
  add_dependencies(${library} forsmith_version)
endfunction()
