find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

forsmith_library(experiments PUBLIC attack PRIVATE $<BUILD_INTERFACE:Boost::headers>)
target_include_directories(experiments SYSTEM PRIVATE "${TOML_INCLUDE_DIR}")
forsmith_embed(experiments experiments/shipped/*.toml experiments/report/templates/*)
# Experiments spend their time in the libraries above, so they are optimised only lightly.
target_compile_options(experiments PRIVATE $<$<CONFIG:Release>:-Og>)
