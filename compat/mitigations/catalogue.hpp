#pragma once

#include "internal/mitigations/catalogue.hpp"
#include "schemes/catalogue.hpp"
