#pragma once

#include <memory>
#include <stop_token>
#include <string>

#include "oracle/signers/probe.hpp"
#include "schemes/scheme.hpp"

namespace forsmith::oracle {

/// A program, script or token that signs with a secret key that we never see.
struct SignerCommand {
  static constexpr double usual_timeout_seconds = 60;

  /// A line for `/bin/sh`. If it has `{message}` and `{signature}`, it is run for each signature with file names in
  /// their place. Otherwise it is started once, reads one hex message a line, and writes one hex signature a line.
  std::string command;
  /// For one signature.
  double timeout_seconds = usual_timeout_seconds;
  /// Makes a wait for the command throw Interrupted.
  std::stop_token stop{};
};

/// Signs exactly the bytes that it is given, for one caller at a time. If the command hangs, dies or gives rubbish,
/// the call throws an EnvironmentError that quotes its standard error, and the next call starts it anew.
[[nodiscard]] SignBytes run_signer_command(const Scheme& scheme, const SignerCommand& command);

struct CommandSigner {
  /// For `StateOptions::signer`. Its signatures have the scheme's default framing, whichever the command has.
  std::shared_ptr<const Signer> signer;
  SignerHabits habits;
};

/// Probes the command. Throws InputError unless it signs for this scheme and public key.
[[nodiscard]] CommandSigner open_command_signer(const Scheme& scheme, const SignerCommand& command, Bytes public_key);
/// The same for a function in this process. It is called from any thread, but by one at a time.
[[nodiscard]] CommandSigner open_function_signer(const Scheme& scheme, SignBytes function, Bytes public_key);

}  // namespace forsmith::oracle
