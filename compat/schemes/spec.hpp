#pragma once

#include "internal/schemes/spec.hpp"
