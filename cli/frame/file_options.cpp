#include "cli/frame/file_options.hpp"

#include <fmt/format.h>

#include <system_error>
#include <vector>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace forsmith::cli {
namespace {

/// Whether writing one path would replace the other. Neither need exist yet.
bool is_same_stored_file(const std::filesystem::path& left, const std::filesystem::path& right) {
  namespace fs = std::filesystem;
  std::error_code error;
  if (is_standard_stream(left) || is_standard_stream(right) || fs::is_other(left, error)) return false;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(left, error), error);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(right, error), error);
}

void check_stream_has_one_user(std::initializer_list<FileOption> files, std::string_view stream,
                               std::string_view user) {
  for (const FileOption& file : files) {
    if (!is_standard_stream(file.path)) continue;
    if (!user.empty()) throw InputError(fmt::format("{} and {} cannot both use {}", user, file.name, stream));
    user = file.name;
  }
}

}  // namespace

void check_files_differ(const Invocation& invocation, std::initializer_list<FileOption> inputs,
                        std::initializer_list<FileOption> outputs) {
  check_stream_has_one_user(inputs, "standard input", "");
  check_stream_has_one_user(outputs, "standard output", invocation.json ? "--json" : "");
  std::vector<FileOption> others = inputs;
  for (const FileOption& output : outputs) {
    if (output.path.empty()) throw InputError(fmt::format("{} needs a file name", output.name));
    for (const FileOption& other : others) {
      if (is_same_stored_file(output.path, other.path)) {
        throw InputError(fmt::format("{} and {} both name {}", other.name, output.name, quoted_path(output.path)));
      }
    }
    others.push_back(output);
  }
}

}  // namespace forsmith::cli
