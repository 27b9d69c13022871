forsmith_library(mitigations PUBLIC schemes)
