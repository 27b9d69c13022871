#include "oracle/conversation.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>

#include <algorithm>

#include "oracle/protocol.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace forsmith::oracle {
namespace {

using namespace std::chrono_literals;
using Arguments = std::span<const Bytes>;

/// Gives the calling thread its share of the cores while it lives.
class SigningTurn {
 public:
  explicit SigningTurn(Service& service) : service_(&service) {
    set_thread_count(std::max(1U, service.threads / ++service.signing));
  }
  SigningTurn(const SigningTurn&) = delete;
  SigningTurn(SigningTurn&&) = delete;
  SigningTurn& operator=(const SigningTurn&) = delete;
  SigningTurn& operator=(SigningTurn&&) = delete;
  ~SigningTurn() { --service_->signing; }

 private:
  Service* service_;
};

/// The requests of all clients together are past their limit.
class ServiceBusy : public std::runtime_error {
 public:
  ServiceBusy()
      : std::runtime_error(fmt::format("the requests of all clients may hold {} MiB together; try again",
                                       largest_requests_together >> 20U)) {}
};

/// A reply failed after it had begun, so an error line would land inside it.
class BrokenReply : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Counts one request's bytes against the limit on all requests together, for as long as it lives.
class RequestMemory {
 public:
  explicit RequestMemory(Service& service) : service_(&service) {}
  RequestMemory(const RequestMemory&) = delete;
  RequestMemory(RequestMemory&&) = delete;
  RequestMemory& operator=(const RequestMemory&) = delete;
  RequestMemory& operator=(RequestMemory&&) = delete;
  ~RequestMemory() { service_->request_bytes -= counted_; }

  void add(std::size_t bytes) {
    size_ += bytes;
    if (size_ <= free_request_bytes) return;
    const std::size_t more = size_ - free_request_bytes - counted_;
    counted_ += more;
    const std::size_t together = service_->request_bytes += more;
    if (together > largest_requests_together) throw ServiceBusy();
  }

 private:
  Service* service_;
  std::size_t size_ = 0;
  std::size_t counted_ = 0;
};

std::uint64_t number_argument(ByteView argument, std::string_view name, std::uint64_t least, std::uint64_t most) {
  const auto value = parse_decimal(as_text(argument));
  if (!value || *value < least || *value > most) {
    throw InputError(
        fmt::format("{} is '{}', not a number from {} to {}", name, printable(as_text(argument), 32), least, most));
  }
  return *value;
}

class Conversation {
 public:
  Conversation(Service& service, RespStream& stream)
      : service_(&service), state_(service.state), stream_(&stream), admitted_(service.password.empty()) {}

  void run() {
    // A client that has not given the password gets little time and memory.
    constexpr std::size_t largest_greeting = 4096;
    stream_->allow(10s);
    while (!has_quit_) {
      if (admitted_) {
        stream_->allow(1h);
        stream_->wait_for_input();
        stream_->allow(30s);
      }
      RequestMemory memory(*service_);
      const std::vector<Bytes> request = stream_->read_request(admitted_ ? largest_request : largest_greeting,
                                                               [&](std::size_t bytes) { memory.add(bytes); });
      if (!request.empty()) answer_or_refuse(request);
    }
  }

 private:
  void answer_or_refuse(Arguments request) {
    const std::string command = lower_case(as_text(request.front()).substr(0, 32));
    // A web page can make a browser send HTTP to loopback, and the body would then be read as inline commands.
    if (command == "post" || command == "host:") throw ProtocolError("this is not an HTTP server");
    try {
      answer(command, request.subspan(1));
    } catch (const BudgetSpent& refusal) {
      stream_->write_line(fmt::format("-BUDGET {}", refusal.what()));
    } catch (const Disconnected&) {
      throw;
    } catch (const BrokenReply&) {
      throw;
    } catch (const std::runtime_error& failure) {
      stream_->write_line(fmt::format("-ERR {}", printable(failure.what(), 2000)));
    }
  }

  void answer(const std::string& command, Arguments arguments) {
    const auto is = [&](std::string_view name, std::size_t count, std::string_view usage) {
      if (command == name && arguments.size() != count) throw InputError(fmt::format("usage: {}", usage));
      return command == name;
    };
    if (command == "auth") {
      authenticate(arguments);
    } else if (command == "hello") {
      // Clients take this as the sign of a RESP2 server, and go on with AUTH.
      stream_->write_line("-NOPROTO the oracle speaks RESP2 only, and has no HELLO");
    } else if (command == "quit") {
      stream_->write_line("+OK");
      has_quit_ = true;
    } else if (!admitted_) {
      stream_->write_line("-NOAUTH send AUTH and the oracle's password first");
    } else if (is("echo", 1, "ECHO text") || (command == "ping" && arguments.size() == 1)) {
      stream_->write_bulk(arguments[0]);
    } else if (is("ping", 0, "PING [text]")) {
      stream_->write_line("+PONG");
    } else if (is("info", 0, "INFO")) {
      info();
    } else if (is("sign", 1, "SIGN message")) {
      sign(arguments[0]);
    } else if (is("prefixes", 4, "PREFIXES label first count bytes")) {
      prefixes(arguments);
    } else if (is("scan", 5, "SCAN label first count bytes instances")) {
      scan(arguments);
    } else if (is("judge", 2, "JUDGE message signature")) {
      stream_->write_line(fmt::format("+{}", verdict_name(state_->judge(arguments[0], arguments[1]))));
    } else {
      throw InputError(
          fmt::format("unknown command '{}'; try PING, INFO, SIGN, PREFIXES, SCAN or JUDGE", printable(command)));
    }
  }

  void authenticate(Arguments arguments) {
    if (arguments.empty() || arguments.size() > 2) throw InputError("usage: AUTH [user] password");
    const std::string& password = service_->password;
    const Bytes& given = arguments.back();
    const bool matches =
        given.size() == password.size() && CRYPTO_memcmp(given.data(), password.data(), given.size()) == 0;
    admitted_ = admitted_ || matches;
    stream_->write_line(matches || password.empty() ? "+OK" : "-ERR wrong password");
  }

  void info() {
    Info reply = state_->info();
    reply.concurrent = true;
    stream_->write_bulk(as_bytes(encode_info(reply)));
  }

  void sign(const Bytes& message) {
    const SigningTurn turn(*service_);
    stream_->write_bulk(state_->sign(message));
  }

  /// True, after saying so to the client, if the oracle is hedged.
  bool refuses_prefixes() {
    if (state_->hedged()) stream_->write_line("-HEDGED a hedged signature has no fixed prefix; use SIGN");
    return state_->hedged();
  }

  [[nodiscard]] std::size_t prefix_bytes(Arguments arguments) const {
    return number_argument(arguments[3], "bytes", 1, state_->scheme().sizes().signature);
  }

  static NumberedMessages numbered_messages(Arguments arguments, std::uint64_t most) {
    constexpr std::uint64_t numbers = NumberedMessages::numbers_per_label;
    const std::uint64_t first = number_argument(arguments[1], "first", 0, numbers - 1);
    return {arguments[0], first, number_argument(arguments[2], "count", 1, std::min(numbers - first, most))};
  }

  void prefixes(Arguments arguments) {
    if (refuses_prefixes()) return;
    const std::size_t bytes = prefix_bytes(arguments);
    const NumberedMessages messages = numbered_messages(arguments, largest_reply / bytes);
    state_->ledger().enter(messages);
    send_prefixes(messages, bytes);
  }

  void scan(Arguments arguments) {
    if (refuses_prefixes()) return;
    const InstanceSet wanted = decode_instances(arguments[4]);
    const ScanRequest request{numbered_messages(arguments, longest_scan), prefix_bytes(arguments), &wanted};
    const SigningTurn turn(*service_);
    stream_->write_bulk(state_->scan(request, [this] { stream_->socket().require_peer(); }));
  }

  /// Sends the reply in slices, so that memory stays small, the client hashes while we do, and we stop soon after it
  /// leaves.
  void send_prefixes(NumberedMessages rest, std::size_t bytes) {
    constexpr std::size_t largest_slice = std::size_t{128} << 10U;
    const SigningTurn turn(*service_);
    Bytes out = to_bytes(fmt::format("${}\r\n", rest.count * bytes));
    std::size_t start = out.size();
    for (std::uint64_t slice = 1; rest.count > 0; start = 0) {
      const NumberedMessages part{rest.label, rest.first, std::min(slice, rest.count)};
      const auto began = Clock::now();
      out.resize(start + part.count * bytes);
      try {
        state_->signer().prefixes(part, packed_out(out.data() + start, bytes));
      } catch (const std::runtime_error& failure) {
        if (start > 0) throw;  // Nothing has been sent yet.
        throw BrokenReply(failure.what());
      }
      if (Clock::now() - began < 5ms) slice = std::clamp<std::uint64_t>(largest_slice / bytes, 1, 16 * slice);
      rest.first += part.count;
      rest.count -= part.count;
      if (rest.count == 0) append(out, as_bytes("\r\n"));
      stream_->write(out);
    }
  }

  Service* service_;
  const State* state_;
  RespStream* stream_;
  bool admitted_;
  bool has_quit_ = false;
};

}  // namespace

void converse(Service& service, RespStream& stream) {
  try {
    Conversation(service, stream).run();
  } catch (const ProtocolError& error) {
    stream.write_line(fmt::format("-ERR Protocol error: {}", error.what()));
    stream.socket().finish_sending();
  } catch (const ServiceBusy& refusal) {
    stream.write_line(fmt::format("-BUSY {}", refusal.what()));
    stream.socket().finish_sending();
  }
}

}  // namespace forsmith::oracle
