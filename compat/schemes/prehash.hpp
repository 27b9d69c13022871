#pragma once

#include "internal/schemes/prehash.hpp"
#include "schemes/message.hpp"
#include "schemes/support/bytes.hpp"
