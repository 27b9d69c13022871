#pragma once

#include "internal/support/file_lock.hpp"
#include "schemes/support/files.hpp"
