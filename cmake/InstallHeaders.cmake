# Lays out the installed headers under OUTPUT, from SOURCE and its LIBRARIES:
#   NAME.hpp           the public headers
#   internal/FOLDER/   the libraries' own headers
#   FOLDER/            compat/, which has a header at each path that release 1.0 installed
# The source tree includes a library's header by its path from the root, which compat/ takes over once installed. So
# those includes are rewritten to reach internal/ from the including file.
function(forsmith_copy_headers from to)
  file(GLOB_RECURSE headers RELATIVE "${from}" "${from}/*.hpp")
  list(FILTER headers EXCLUDE REGEX "^benchmarks/|/opencl/api")
  foreach(header IN LISTS headers)
    file(READ "${from}/${header}" text)
    cmake_path(GET header PARENT_PATH folder)
    file(RELATIVE_PATH internal "${to}/${folder}" "${OUTPUT}/internal/.")
    string(REGEX REPLACE "#include \"([a-z]+/)" "#include \"${internal}/\\1" text "${text}")
    string(REGEX REPLACE "(#include \"[^\"]*)//" "\\1/" text "${text}")
    file(WRITE "${to}/${header}" "${text}")
  endforeach()
endfunction()

file(REMOVE_RECURSE "${OUTPUT}")
file(COPY "${SOURCE}/compat/" DESTINATION "${OUTPUT}" FILES_MATCHING PATTERN "*.hpp")
forsmith_copy_headers("${SOURCE}/include/forsmith" "${OUTPUT}")
foreach(library IN LISTS LIBRARIES)
  forsmith_copy_headers("${SOURCE}/${library}" "${OUTPUT}/internal/${library}")
endforeach()
