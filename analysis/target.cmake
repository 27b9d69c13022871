find_package(Boost REQUIRED)

forsmith_library(analysis PUBLIC mitigations PRIVATE attack OpenSSL::Crypto $<BUILD_INTERFACE:Boost::headers>)
