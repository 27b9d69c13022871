forsmith_library(schemes PUBLIC support PRIVATE OpenMP::OpenMP_CXX OpenSSL::Crypto)
