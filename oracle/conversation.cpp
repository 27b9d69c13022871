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

  [[noreturn]] void run() {
    // A stranger gets little time and memory.
    constexpr std::size_t largest_greeting = 4096;
    stream_->allow(10s);
    while (true) {
      if (admitted_) {
        stream_->allow(1h);
        stream_->wait_for_input();
        stream_->allow(30s);
      }
      const std::vector<Bytes> request = stream_->read_request(admitted_ ? largest_request : largest_greeting);
      if (!request.empty()) answer_or_refuse(request);
    }
  }

 private:
  void answer_or_refuse(Arguments request) {
    try {
      answer(lower_case(as_text(request.front()).substr(0, 32)), request.subspan(1));
    } catch (const BudgetSpent& refusal) {
      stream_->write_line(fmt::format("-BUDGET {}", refusal.what()));
    } catch (const Disconnected&) {
      throw;
    } catch (const std::runtime_error& failure) {
      stream_->write_line(fmt::format("-ERR {}", printable(failure.what(), 400)));
    }
  }

  void answer(const std::string& command, Arguments arguments) {
    const auto is = [&](std::string_view name, std::size_t count, std::string_view usage) {
      if (command == name && arguments.size() != count) throw InputError(fmt::format("usage: {}", usage));
      return command == name;
    };
    if (command == "auth") {
      authenticate(arguments);
    } else if (!admitted_) {
      stream_->write_line("-NOAUTH send AUTH and the oracle's password first");
    } else if (is("ping", 0, "PING")) {
      stream_->write_line("+PONG");
    } else if (is("info", 0, "INFO")) {
      info();
    } else if (is("sign", 1, "SIGN message")) {
      sign(arguments[0]);
    } else if (is("prefixes", 4, "PREFIXES label first count bytes")) {
      prefixes(arguments);
    } else if (is("judge", 2, "JUDGE message signature")) {
      stream_->write_line(fmt::format("+{}", verdict_name(judge(arguments[0], arguments[1]))));
    } else {
      throw InputError(
          fmt::format("unknown command '{}'; try PING, INFO, SIGN, PREFIXES or JUDGE", printable(command)));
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
    const Ledger& ledger = state_->ledger();
    stream_->write_bulk(as_bytes(encode_info(
        {state_->scheme().name(), state_->public_key(), state_->hedged(), ledger.queries(), ledger.rules().budget})));
  }

  void sign(const Bytes& message) {
    state_->ledger().enter(message);
    const SigningTurn turn(*service_);
    stream_->write_bulk(state_->signer().sign(message, {.hedged = state_->hedged()}));
  }

  void prefixes(Arguments arguments) {
    constexpr std::uint64_t numbers = NumberedMessages::numbers_per_label;
    if (state_->hedged()) {
      stream_->write_line("-HEDGED a hedged signature has no fixed prefix; use SIGN");
      return;
    }
    const std::uint64_t first = number_argument(arguments[1], "first", 0, numbers - 1);
    const std::uint64_t bytes = number_argument(arguments[3], "bytes", 1, state_->scheme().sizes().signature);
    const std::uint64_t count =
        number_argument(arguments[2], "count", 1, std::min(numbers - first, largest_reply / bytes));
    const NumberedMessages messages{arguments[0], first, count};
    state_->ledger().enter(messages);
    try {
      send_prefixes(messages, bytes);
    } catch (const std::runtime_error& failure) {
      throw Disconnected(failure.what());  // An error line would land inside the reply.
    }
  }

  /// In slices, so that memory stays small, the client hashes while we do, and we stop soon after it leaves.
  void send_prefixes(NumberedMessages rest, std::size_t bytes) {
    constexpr std::size_t largest_slice = std::size_t{128} << 10U;
    const SigningTurn turn(*service_);
    Bytes out = to_bytes(fmt::format("${}\r\n", rest.count * bytes));
    std::size_t start = out.size();
    for (std::uint64_t slice = 1; rest.count > 0; start = 0) {
      const NumberedMessages part{rest.label, rest.first, std::min(slice, rest.count)};
      const auto began = Clock::now();
      out.resize(start + part.count * bytes);
      state_->signer().prefixes(part, packed_out(out.data() + start, bytes));
      if (Clock::now() - began < 5ms) slice = std::clamp<std::uint64_t>(largest_slice / bytes, 1, 16 * slice);
      rest.first += part.count;
      rest.count -= part.count;
      if (rest.count == 0) append(out, as_bytes("\r\n"));
      stream_->write(out);
    }
  }

  [[nodiscard]] Verdict judge(const Bytes& message, const Bytes& signature) const {
    if (!state_->scheme().verify(state_->public_key(), message, signature)) return Verdict::invalid;
    return state_->ledger().contains(message) ? Verdict::queried : Verdict::forged;
  }

  Service* service_;
  const State* state_;
  RespStream* stream_;
  bool admitted_;
};

}  // namespace

void converse(Service& service, RespStream& stream) {
  try {
    Conversation(service, stream).run();
  } catch (const ProtocolError& error) {
    stream.write_line(fmt::format("-ERR Protocol error: {}", error.what()));
    stream.socket().finish_sending();
  }
}

}  // namespace forsmith::oracle
