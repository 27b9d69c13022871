#pragma once

#include "internal/schemes/hashes/row_hash.hpp"
#include "schemes/hashes/hash_function.hpp"
#include "schemes/message.hpp"
#include "schemes/support/rows.hpp"
