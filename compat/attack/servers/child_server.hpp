#pragma once

#include "internal/support/child_server.hpp"
