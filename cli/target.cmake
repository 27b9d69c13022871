find_package(CLI11 REQUIRED)

forsmith_sources(cli_sources cli)
add_executable(forsmith ${cli_sources})
target_link_libraries(forsmith PRIVATE experiments CLI11::CLI11)
# Commands spend their time in the libraries, so they are optimised only lightly.
target_compile_options(forsmith PRIVATE $<$<CONFIG:Release>:-Og>)
forsmith_compile_options(forsmith)
