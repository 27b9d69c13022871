#pragma once

#include "internal/schemes/catalogue.hpp"
#include "schemes/scheme.hpp"
