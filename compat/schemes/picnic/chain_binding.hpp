#pragma once

#include "internal/schemes/picnic/chain_binding.hpp"
#include "schemes/picnic/binding.hpp"
