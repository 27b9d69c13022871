#pragma once

#include "internal/schemes/picnic/binding.hpp"
#include "schemes/picnic/views.hpp"
#include "schemes/scheme.hpp"
