#pragma once

#include "internal/schemes/files/message_file.hpp"
#include "schemes/message.hpp"
