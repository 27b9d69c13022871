#pragma once

#include <compare>

#include "internal/oracle/ledger.hpp"
#include "schemes/message.hpp"
#include "schemes/support/files.hpp"
