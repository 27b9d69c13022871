find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)

forsmith_library(oracle PUBLIC analysis PRIVATE Threads::Threads OpenSSL::Crypto ${CMAKE_DL_LIBS})
