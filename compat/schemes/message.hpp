#pragma once

#include "internal/schemes/message.hpp"
#include "schemes/support/bytes.hpp"
#include "schemes/support/rows.hpp"
