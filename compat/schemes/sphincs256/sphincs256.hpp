#pragma once

#include "internal/schemes/sphincs256/sphincs256.hpp"
#include "schemes/scheme.hpp"
#include "schemes/sphincs256/digest.hpp"
#include "schemes/sphincs256/suite.hpp"
#include "schemes/support/little_endian.hpp"
