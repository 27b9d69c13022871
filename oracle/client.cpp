#include "oracle/client.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/unresponsive.hpp"

namespace forsmith::oracle {
namespace {

constexpr std::chrono::seconds quick_reply{10};
/// One signature of a set with tall subtrees takes minutes.
constexpr std::chrono::minutes signing_reply{15};
/// A silent server is sent PING after the first of these times, and has the second to answer. They add up to
/// `quick_reply`.
constexpr std::chrono::seconds silence_before_ping{2};
constexpr std::chrono::seconds ping_reply{8};

/// Throws Disconnected unless the server says something, even a refusal, on a new connection.
void require_sign_of_life(const Endpoint& endpoint, const std::string& name, const std::stop_token& stop) {
  RespStream stream(Socket(endpoint, name, stop));
  stream.write_request({as_bytes("PING")});
  if (!stream.socket().becomes_readable(Clock::now() + ping_reply)) {
    throw Unresponsive(name + " does not answer", Clock::now() - quick_reply);
  }
}

}  // namespace

template <class Talk>
auto Client::speaking(const Talk& talk) {
  try {
    return talk();
  } catch (const ProtocolError& error) {
    throw EnvironmentError(fmt::format("{} does not speak the oracle's protocol: {}", name_, error.what()));
  }
}

Client::Client(const Endpoint& endpoint, const std::stop_token& stop)
    : name_("the oracle at " + printable(endpoint.text())),
      stream_(Socket(endpoint, name_, stop)),
      endpoint_(endpoint),
      stop_(stop) {
  const std::string greeting = ask({as_bytes("PING")}, quick_reply);
  if (greeting == "+PONG") return;
  const std::string password = environment_value(password_variable);
  if (password.empty() && greeting.starts_with("-NOAUTH")) {
    throw EnvironmentError(fmt::format("{} needs a password; put it in {}", name_, password_variable));
  }
  if (password.empty() || !greeting.starts_with('-')) unexpected(greeting, "PING");
  if (ask({as_bytes("AUTH"), as_bytes(password)}, quick_reply) != "+OK") {
    throw EnvironmentError(fmt::format("{} refused the password in {}", name_, password_variable));
  }
}

Info Client::info() {
  const Bytes text = read_bulk_reply(ask({as_bytes("INFO")}, quick_reply), "INFO");
  std::optional<Info> info = decode_info(as_text(text));
  if (!info) unexpected(std::string(as_text(text)), "INFO");
  is_concurrent_ = info->concurrent;
  return std::move(*info);
}

Bytes Client::sign(ByteView message) { return read_bulk_reply(ask_signer({as_bytes("SIGN"), message}), "SIGN"); }

void Client::prefixes(const NumberedMessages& messages, std::size_t bytes, const PrefixSink& sink) {
  const std::string line = ask_signer({as_bytes("PREFIXES"), messages.label, as_bytes(std::to_string(messages.first)),
                                       as_bytes(std::to_string(messages.count)), as_bytes(std::to_string(bytes))});
  if (const std::size_t size = bulk_size(line, "PREFIXES"); size != messages.count * bytes) {
    throw EnvironmentError(
        fmt::format("{} answered PREFIXES with {} bytes, not {}", name_, size, messages.count * bytes));
  }
  for (std::uint64_t done = 0; done < messages.count;) {
    stream_.allow(signing_reply);
    const ByteView piece = stream_.read_units(bytes, messages.count - done);
    sink({messages.label, messages.first + done, piece.size() / bytes}, packed(piece.data(), bytes));
    done += piece.size() / bytes;
  }
  speaking([&] { stream_.read_bulk_end(); });
}

Bytes Client::scan(const ScanRequest& request) {
  const NumberedMessages& messages = request.messages;
  const std::string line = ask_signer({as_bytes("SCAN"), messages.label, as_bytes(std::to_string(messages.first)),
                                       as_bytes(std::to_string(messages.count)),
                                       as_bytes(std::to_string(request.bytes)), encode_instances(*request.wanted)});
  return read_bulk_reply(line, "SCAN");
}

Verdict Client::judge(ByteView message, ByteView signature) {
  watch_server();
  const std::string line = ask({as_bytes("JUDGE"), message, signature}, signing_reply);
  for (const Verdict verdict : {Verdict::forged, Verdict::queried, Verdict::invalid}) {
    if (line == fmt::format("+{}", verdict_name(verdict))) return verdict;
  }
  unexpected(line, "JUDGE");
}

std::string Client::ask(std::initializer_list<ByteView> request, Clock::duration patience) {
  stream_.write_request(request);
  stream_.allow(patience);
  std::string line = speaking([&] { return stream_.read_line(); });
  if (line.starts_with("-BUSY"))
    throw TransientError(fmt::format("{} refused: {}", name_, printable(line.substr(1), 200)));
  return line;
}

std::string Client::ask_signer(std::initializer_list<ByteView> request) {
  watch_server();
  const auto began = Clock::now();
  std::string line = ask(request, signing_reply);
  slowest_ = std::max(slowest_.value_or(Clock::duration()), Clock::now() - began);
  return line;
}

void Client::watch_server() {
  // A server that serves one client at a time cannot answer PING while it signs. It is given 30 s, or four times its
  // slowest reply if that is more, and for its first signature the whole of `signing_reply`.
  Clock::duration grace = signing_reply;
  if (slowest_) grace = std::max<Clock::duration>(std::chrono::seconds(30) - ping_reply, 4 * *slowest_);
  if (is_concurrent_) grace = {};
  stream_.on_silence(silence_before_ping,
                     [grace, endpoint = endpoint_, name = name_, stop = stop_](Clock::duration silence) {
                       if (silence >= grace) require_sign_of_life(endpoint, name, stop);
                     });
}

std::size_t Client::bulk_size(const std::string& line, std::string_view request) const {
  if (line.starts_with("-BUDGET")) throw BudgetSpent(fmt::format("{} refused: {}", name_, printable(line.substr(1))));
  const auto size = line.starts_with('$') ? parse_decimal(std::string_view(line).substr(1)) : std::nullopt;
  if (!size || *size > largest_reply) unexpected(line, request);
  return *size;
}

Bytes Client::read_bulk_reply(const std::string& line, std::string_view request) {
  const std::size_t size = bulk_size(line, request);
  return speaking([&] { return stream_.read_bulk(size); });
}

void Client::unexpected(const std::string& line, std::string_view request) const {
  const std::string text = fmt::format("{} answered {} with '{}'", name_, request, printable(line, 2000));
  if (lower_case(line).starts_with("-err unknown")) throw UnknownRequest(text);
  throw EnvironmentError(text);
}

}  // namespace forsmith::oracle
