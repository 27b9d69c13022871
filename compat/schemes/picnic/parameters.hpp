#pragma once

#include "internal/schemes/picnic/parameters.hpp"
#include "schemes/picnic/ciphers.hpp"
#include "schemes/spec.hpp"
