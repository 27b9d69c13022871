#pragma once

#include "internal/schemes/sphincs256/horst.hpp"
#include "schemes/sphincs256/suite.hpp"
