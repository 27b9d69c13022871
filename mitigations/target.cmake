forsmith_library(mitigations PUBLIC schemes)
target_link_options(mitigations INTERFACE LINKER:--undefined=forsmith_register_mitigations)
