#pragma once

#include "internal/oracle/state.hpp"
#include "oracle/ledger.hpp"
#include "schemes/scheme.hpp"
