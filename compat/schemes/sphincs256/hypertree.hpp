#pragma once

#include "internal/schemes/sphincs256/hypertree.hpp"
#include "schemes/sphincs256/suite.hpp"
