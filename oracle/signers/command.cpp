#include "oracle/signers/command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "oracle/signers/fair_mutex.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/quantity.hpp"
#include "support/scratch_folder.hpp"
#include "support/shell.hpp"
#include "support/text.hpp"

namespace forsmith::oracle {
namespace {

constexpr std::string_view message_placeholder = "{message}";
constexpr std::string_view signature_placeholder = "{signature}";

std::string with_file_name(std::string command, std::string_view placeholder, const std::filesystem::path& file) {
  const std::string word = shell_word(std::filesystem::absolute(file).string());
  for (std::size_t at = 0; (at = command.find(placeholder, at)) != std::string::npos; at += word.size()) {
    command.replace(at, placeholder.size(), word);
  }
  return command;
}

class CommandRunner {
 public:
  CommandRunner(SignerCommand command, std::size_t signature_bytes)
      : command_(std::move(command)),
        signature_bytes_(signature_bytes),
        uses_files_(command_.command.find(message_placeholder) != std::string::npos) {
    if (trimmed(command_.command).empty()) throw InputError("`signer_command` is empty");
    if (uses_files_ != (command_.command.find(signature_placeholder) != std::string::npos)) {
      throw InputError("`signer_command` must have both {message} and {signature}, or neither");
    }
  }

  [[nodiscard]] Bytes sign(ByteView message) {
    const std::scoped_lock lock(mutex_);
    // The cap keeps the deadline within the clock's range.
    const std::chrono::duration<double> timeout(std::min(command_.timeout_seconds, 1e8));
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(timeout);
    try {
      return uses_files_ ? sign_through_files(message, deadline) : sign_through_lines(message, deadline);
    } catch (const ChildTimedOut&) {
      fail(fmt::format("gave no signature within {}; raise `signer_timeout` if it is that slow{}",
                       format_seconds(command_.timeout_seconds), uses_files_ ? "" : ", or make it flush each line"));
    } catch (const EnvironmentError& failure) {
      fail(failure.what());
    } catch (...) {
      // A reply that is still on its way would be taken for the next message's.
      child_.reset();
      throw;
    }
  }

  /// `; its standard error: 'TEXT'`, or nothing if it has written none.
  [[nodiscard]] std::string last_words() const {
    constexpr std::size_t most_quoted = 600;
    const std::string_view errors = child_ ? trimmed(child_->errors()) : "";
    if (errors.empty()) return {};
    const std::string_view end = errors.substr(errors.size() - std::min(errors.size(), most_quoted));
    return fmt::format("; its standard error: '{}'", printable(end, 4 * most_quoted));
  }

 private:
  /// Room for a signature in hex, however it is spaced.
  [[nodiscard]] std::size_t largest_output() const { return 4 * signature_bytes_ + (std::size_t{1} << 20U); }

  void start(const std::string& line) {
    // Naming a variable without a value removes it, so the command never sees the passwords.
    child_.emplace(ChildOptions{.command = {"/bin/sh", "-c", line},
                                .environment = {"FORSMITH_ORACLE_PASSWORD", "FORSMITH_REDIS_PASSWORD"},
                                .most_output_bytes = largest_output(),
                                .stop = command_.stop});
  }

  Bytes sign_through_files(ByteView message, Clock::time_point deadline) {
    child_.reset();
    if (!folder_) folder_.emplace();
    const std::filesystem::path message_file = folder_->path() / "message";
    const std::filesystem::path signature_file = folder_->path() / "signature";
    std::filesystem::remove_all(signature_file);
    if (!(std::ofstream(message_file, std::ios::binary) << as_text(message) << std::flush)) {
      throw EnvironmentError("cannot be given its message, since " + quoted_path(message_file) + " cannot be written");
    }
    start(with_file_name(with_file_name(command_.command, message_placeholder, message_file), signature_placeholder,
                         signature_file));
    const ChildResult result = child_->finish(deadline);
    if (result.exit_code != 0) throw EnvironmentError(result.ending());
    if (!std::filesystem::is_regular_file(signature_file)) throw EnvironmentError("wrote no file at {signature}");
    if (std::filesystem::file_size(signature_file) > largest_output()) {
      throw EnvironmentError(fmt::format("wrote {} bytes, but a signature has {}",
                                         std::filesystem::file_size(signature_file), signature_bytes_));
    }
    Bytes signature = read_file(signature_file, largest_output());
    if (signature.size() > signature_bytes_) signature = hex_or_nothing(as_text(signature)).value_or(signature);
    return with_plausible_size(std::move(signature));
  }

  Bytes sign_through_lines(ByteView message, Clock::time_point deadline) {
    if (!child_) start(command_.command);
    child_->send(to_hex(message) + '\n');
    std::optional<std::string> line;
    do {
      if (Clock::now() > deadline) throw ChildTimedOut("only blank lines came");
      line = child_->read_line(deadline);
    } while (line && trimmed(*line).empty());
    if (!line) throw EnvironmentError(child_->finish(deadline).ending() + " before it gave a signature");
    std::optional<Bytes> signature = hex_or_nothing(*line);
    if (!signature) throw EnvironmentError(fmt::format("printed '{}', which is not hex", printable(*line)));
    return with_plausible_size(std::move(*signature));
  }

  static std::optional<Bytes> hex_or_nothing(std::string_view text) {
    try {
      return from_hex(text);
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  /// Some schemes' signatures vary in length, but none by half. A near miss is left for the verifier to reject.
  [[nodiscard]] Bytes with_plausible_size(Bytes signature) const {
    if (signature.size() <= signature_bytes_ && signature.size() > signature_bytes_ / 2) return signature;
    throw EnvironmentError(fmt::format("gave {} bytes, but a signature has {}", signature.size(), signature_bytes_));
  }

  [[noreturn]] void fail(const std::string& fault) {
    const std::string message = fmt::format("the signer command {}{}", fault, last_words());
    child_.reset();
    throw EnvironmentError(message);
  }

  SignerCommand command_;
  std::size_t signature_bytes_;
  bool uses_files_;
  FairMutex mutex_;
  std::optional<ScratchFolder> folder_;
  std::optional<ChildProcess> child_;
};

}  // namespace

SignBytes run_signer_command(const Scheme& scheme, const SignerCommand& command) {
  return [runner = std::make_shared<CommandRunner>(command, scheme.sizes().signature)](ByteView message) {
    return runner->sign(message);
  };
}

CommandSigner open_command_signer(const Scheme& scheme, const SignerCommand& command, Bytes public_key) {
  const auto runner = std::make_shared<CommandRunner>(command, scheme.sizes().signature);
  const SignBytes sign = [runner](ByteView message) { return runner->sign(message); };
  const SignerHabits habits = probe_signer(scheme, public_key, sign);
  if (!habits.fault.empty()) {
    throw InputError(fmt::format("the signer command does not sign for {} with this public key: {}{}", scheme.name(),
                                 habits.fault, runner->last_words()));
  }
  return {with_default_framing(sign, habits, std::move(public_key)), habits};
}

CommandSigner open_function_signer(const Scheme& scheme, SignBytes function, Bytes public_key) {
  const SignerHabits habits = probe_signer(scheme, public_key, function);
  if (!habits.fault.empty()) {
    throw InputError(
        fmt::format("the function does not sign for {} with this public key: {}", scheme.name(), habits.fault));
  }
  const auto in_turn = [function = std::move(function), mutex = std::make_shared<std::mutex>()](ByteView message) {
    const std::scoped_lock lock(*mutex);
    return function(message);
  };
  return {with_default_framing(in_turn, habits, std::move(public_key)), habits};
}

}  // namespace forsmith::oracle
