#pragma once

#include "internal/schemes/sphincs256/wots.hpp"
#include "schemes/sphincs256/suite.hpp"
