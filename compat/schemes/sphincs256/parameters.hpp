#pragma once

#include "internal/schemes/sphincs256/parameters.hpp"
#include "schemes/spec.hpp"
