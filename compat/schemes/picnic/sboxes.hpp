#pragma once

#include "internal/schemes/picnic/sboxes.hpp"
