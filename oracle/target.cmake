find_package(SQLite3 REQUIRED)

forsmith_library(oracle PUBLIC analysis PRIVATE Threads::Threads OpenSSL::Crypto SQLite::SQLite3 ${CMAKE_DL_LIBS})
