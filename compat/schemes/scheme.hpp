#pragma once

#include "internal/schemes/scheme.hpp"
#include "schemes/kernels/backend.hpp"
#include "schemes/message.hpp"
#include "schemes/support/bytes.hpp"
