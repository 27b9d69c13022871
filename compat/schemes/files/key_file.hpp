#pragma once

#include "internal/schemes/files/key_file.hpp"
#include "schemes/scheme.hpp"
