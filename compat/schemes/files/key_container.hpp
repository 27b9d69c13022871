#pragma once

#include "internal/schemes/files/key_container.hpp"
#include "schemes/files/key_file.hpp"
#include "schemes/support/bytes.hpp"
