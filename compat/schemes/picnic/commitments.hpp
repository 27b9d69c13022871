#pragma once

#include "internal/schemes/picnic/commitments.hpp"
#include "schemes/picnic/proof.hpp"
#include "schemes/picnic/views.hpp"
