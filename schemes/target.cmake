forsmith_library(schemes PUBLIC support PRIVATE OpenMP::OpenMP_CXX OpenSSL::Crypto ${CMAKE_DL_LIBS})

# Only the headers are needed: the program looks for OpenCL itself when it runs.
find_path(OPENCL_INCLUDE_DIR CL/cl.h)
if(FORSMITH_OPENCL AND OPENCL_INCLUDE_DIR)
  target_include_directories(schemes SYSTEM PRIVATE "${OPENCL_INCLUDE_DIR}")
  target_compile_definitions(schemes PRIVATE FORSMITH_OPENCL)
endif()
