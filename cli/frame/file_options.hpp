#pragma once

#include <filesystem>
#include <initializer_list>
#include <string_view>

#include "cli/frame/command.hpp"

namespace forsmith::cli {

struct FileOption {
  std::string_view name;
  std::filesystem::path path;
};

/// Throws InputError if two inputs, or two outputs, share a standard stream, or an output is another of the files.
void check_files_differ(const Invocation& invocation, std::initializer_list<FileOption> inputs,
                        std::initializer_list<FileOption> outputs);

}  // namespace forsmith::cli
