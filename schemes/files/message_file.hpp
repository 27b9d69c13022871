#pragma once

#include <filesystem>

#include "schemes/message.hpp"

namespace forsmith {

/// A file of any size as a message, in constant memory. Signing reads a message twice, so a long one that comes through
/// a pipe is first copied to an unnamed temporary file. Reading throws an EnvironmentError if the file has changed.
[[nodiscard]] Message message_from_file(const std::filesystem::path& path);

/// Passes a file to `sink` in pieces, for a caller that reads it only once.
void stream_file(const std::filesystem::path& path, const Message::Sink& sink);

}  // namespace forsmith
