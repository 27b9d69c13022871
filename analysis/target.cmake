find_package(Boost REQUIRED)

forsmith_library(analysis PUBLIC mitigations PRIVATE OpenSSL::Crypto $<BUILD_INTERFACE:Boost::headers>)
