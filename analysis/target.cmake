find_package(Boost REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(YAJL_INCLUDE_DIR yajl/yajl_parse.h REQUIRED)
find_library(YAJL_LIBRARY yajl REQUIRED)

forsmith_library(analysis PUBLIC mitigations PRIVATE OpenSSL::Crypto $<BUILD_INTERFACE:Boost::headers>)
target_include_directories(analysis SYSTEM PRIVATE "${CSV_INCLUDE_DIR}" "${YAJL_INCLUDE_DIR}")
target_link_libraries(analysis PRIVATE "${CSV_LIBRARY}" "${YAJL_LIBRARY}")
