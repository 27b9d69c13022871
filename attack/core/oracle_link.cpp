#include "attack/core/oracle_link.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "oracle/sources.hpp"

namespace forsmith {

std::vector<std::unique_ptr<oracle::Source>> OracleTerms::open(const std::stop_token& stop) const {
  std::vector<std::unique_ptr<oracle::Source>> opened;
  opened.reserve(replicas.size() + sources.size());
  for (const oracle::Endpoint& endpoint : replicas) opened.push_back(oracle::remote_source(endpoint)(stop));
  for (const oracle::OpenSource& open_source : sources) opened.push_back(open_source(stop));
  return opened;
}

OracleLink::OracleLink(const Scheme& scheme, OracleTerms terms, const std::stop_token& stop)
    : scheme_(&scheme), terms_(std::move(terms)), messages_(terms_.label), stop_(stop), replicas_(terms_.open(stop)) {
  if (replicas_.empty()) throw InputError("a campaign needs `oracles` or `sources` to ask");
  for (const auto& replica : replicas_) {
    const oracle::Info info = replica->info();
    if (info.public_key != terms_.public_key) {
      throw EnvironmentError(fmt::format("{} holds another key than the campaign's", replica->name()));
    }
    if (info.hedged != terms_.hedged) {
      throw EnvironmentError(
          fmt::format("{} is {}hedged, unlike the campaign's", replica->name(), info.hedged ? "" : "not "));
    }
    const oracle::Capabilities can = replica->capabilities();
    if (terms_.can_ask_again() && !can.repeats) {
      throw EnvironmentError(fmt::format("{} cannot repeat a signature, unlike the campaign's", replica->name()));
    }
    if (!can.prefixes) terms_.whole_signatures = true;
    if (!can.scan) can_scan_ = false;
  }
}

void OracleLink::begin(Record& record) {
  record_ = &record;
  current_ = record.job.id % replicas_.size();
}

void OracleLink::ask(Range numbers, std::size_t bytes, const Sink& sink) {
  if (!terms_.uses_prefixes()) {
    ask_whole(numbers, sink);
    return;
  }
  if (numbers.first > 0) {
    ask_prefixes(numbers, bytes, sink);
    return;
  }
  // Wrong prefixes would otherwise show only at the end, when the signatures behind them are fetched.
  Bytes first_prefix;
  ask_prefixes(numbers, bytes, [&](std::uint64_t first, const NumberedMessages& messages, Rows prefixes) {
    if (first == 0) first_prefix.assign(prefixes[0], prefixes[1]);
    sink(first, messages, prefixes);
  });
  if (!first_prefix.empty() && !as_text(fetch(0, scheme_->sizes().signature)).starts_with(as_text(first_prefix))) {
    blame(0, "a prefix that is not the start of its signature");
  }
}

void OracleLink::ask_repeatedly(Range numbers, const Sink& sink) {
  for (std::uint64_t number = numbers.first; number < numbers.end() && ask_whole(number, 0, sink); ++number) {
    if (!terms_.can_ask_again() || number == 0) ++record_->work;
  }
}

void OracleLink::ask_singly(Range numbers, std::size_t bytes, const AnswerSink& sink) {
  if (!reads_capture()) {
    ask(numbers, bytes, [&](std::uint64_t first, const NumberedMessages& messages, Rows prefixes) {
      for (std::size_t row = 0; row < messages.count; ++row) {
        const Bytes message = messages[row];
        sink({first + row, message, {}, {prefixes[row], prefixes.bytes}});
      }
    });
    return;
  }
  for (std::uint64_t number = numbers.first; number < numbers.end(); ++number, ++record_->work) {
    const IssuedSignature issued = read_captured(number);
    if (issued.is_valid) sink({number, issued.message, issued.framing, issued.signature});
  }
}

void OracleLink::ask_unverified(Range numbers, const AnswerSink& sink) {
  for (std::uint64_t number = numbers.first; number < numbers.end(); ++number, ++record_->work) {
    if (reads_capture()) {
      const IssuedSignature issued = read_captured(number);
      sink({number, issued.message, issued.framing, issued.signature});
      continue;
    }
    const Bytes message = messages_[number];
    Bytes signature;
    record_->refused = !with_budget([&](oracle::Source& source) { signature = source.sign(message); });
    if (record_->refused) return;
    ++record_->fetched;
    sink({number, message, {}, signature});
  }
}

void OracleLink::ask_offline(Range numbers, std::size_t bytes, const Signer& stand_in, const Sink& sink) {
  constexpr std::uint64_t per_label = NumberedMessages::numbers_per_label;
  // A slice stays in the cache. It is a power of two, so an aligned one has a single label.
  constexpr std::uint64_t slice = 4096;
  Bytes prefixes(slice * bytes);
  for (std::uint64_t next = numbers.first; next < numbers.end();) {
    if (stop_.stop_requested()) throw Interrupted();
    const Bytes label = messages_.label_of(next);
    const NumberedMessages part{label, next % per_label, std::min(slice - next % slice, numbers.end() - next)};
    stand_in.prefixes(part, packed_out(prefixes.data(), bytes));
    sink(next, part, packed(prefixes.data(), bytes));
    next += part.count;
    record_->work += part.count;
  }
}

IssuedSignature OracleLink::read_captured(std::uint64_t number) {
  if (stop_.stop_requested()) throw Interrupted();
  std::optional<IssuedSignature> issued = replicas_.front()->captured(number);
  if (!issued) throw EnvironmentError(fmt::format("{} has no signature number {}", replicas_.front()->name(), number));
  return std::move(*issued);
}

void OracleLink::require_fetches(std::uint64_t count) {
  if (!fetch_limit_) return;
  if (count > *fetch_limit_) throw TooManyFetches(false);
  std::uint64_t budget_left = 0;
  for (const auto& replica : replicas_) {
    const oracle::Info info = replica->info();
    const std::uint64_t budget = std::min(info.budget.value_or(most_numbers), most_numbers);
    budget_left += budget - std::min(budget, info.queries);
  }
  if (count > budget_left) throw TooManyFetches(true);
  *fetch_limit_ -= count;
}

bool OracleLink::ask_whole(std::uint64_t number, std::uint64_t message_number, const Sink& sink) {
  Bytes signature;
  record_->refused = !with_budget([&](oracle::Source& source) { signature = sign(source, message_number); });
  if (record_->refused) return false;
  const Bytes label = messages_.label_of(message_number);
  sink(number, {label, message_number % NumberedMessages::numbers_per_label, 1},
       packed(signature.data(), signature.size()));
  return true;
}

void OracleLink::ask_whole(Range numbers, const Sink& sink) {
  for (std::uint64_t number = numbers.first; number < numbers.end() && ask_whole(number, number, sink); ++number) {
    ++record_->work;
  }
}

void OracleLink::ask_prefixes(Range numbers, std::size_t bytes, const Sink& sink) {
  constexpr std::uint64_t per_label = NumberedMessages::numbers_per_label;
  // Halving a refused request spends the budget to its last query.
  std::uint64_t largest = oracle::largest_reply / bytes;
  for (std::uint64_t next = numbers.first; next < numbers.end() && largest > 0;) {
    const Bytes label = messages_.label_of(next);
    const NumberedMessages request{label, next % per_label,
                                   std::min({largest, numbers.end() - next, per_label - next % per_label})};
    bool answered = false;
    try {
      answered = with_budget([&](oracle::Source& source) {
        source.prefixes(request, bytes, [&](const NumberedMessages& messages, Rows prefixes) {
          sink(next + messages.first - request.first, messages, prefixes);
        });
      });
    } catch (const oracle::UnknownRequest&) {
      terms_.whole_signatures = true;
      ask_whole({next, numbers.end() - next}, sink);
      return;
    }
    if (answered) {
      next += request.count;
      record_->work += request.count;
    } else {
      largest = request.count / 2;
    }
  }
  record_->refused = largest == 0;
}

Bytes OracleLink::fetch(std::uint64_t number, std::size_t bytes) {
  if (reads_capture()) return read_captured(number).signature;
  Bytes start;
  const bool answered = with_budget([&](oracle::Source& source) {
    if (!terms_.uses_prefixes() || bytes >= scheme_->sizes().signature) {
      start = sign(source, number);
      return;
    }
    const Bytes label = messages_.label_of(number);
    try {
      source.prefixes({label, number % NumberedMessages::numbers_per_label, 1}, bytes,
                      [&](const NumberedMessages& /*messages*/, Rows prefix) { start.assign(prefix[0], prefix[1]); });
      ++record_->fetched;
    } catch (const oracle::UnknownRequest&) {
      terms_.whole_signatures = true;
      start = sign(source, number);
    }
  });
  // Another client may have spent the budget since `require_fetches` saw it.
  if (!answered && fetch_limit_) throw TooManyFetches(true);
  if (!answered) blame(number, "a refusal for its budget, though it had answered before");
  return start;
}

Bytes OracleLink::sign(oracle::Source& source, std::uint64_t number) {
  const Bytes message = messages_[number];
  Bytes signature = source.sign(message);
  if (!scheme_->verify(terms_.public_key, message, signature)) blame(number, "a signature that does not verify");
  ++record_->fetched;
  return signature;
}

bool OracleLink::with_budget(const std::function<void(oracle::Source&)>& request) {
  // A source in this process never waits, so it may never look at the token.
  if (stop_.stop_requested()) throw Interrupted();
  for (std::size_t tried = 0; tried < replicas_.size(); ++tried) {
    try {
      request(*replicas_[current_]);
      return true;
    } catch (const oracle::BudgetSpent&) {
      current_ = (current_ + 1) % replicas_.size();
    }
  }
  return false;
}

oracle::Verdict OracleLink::judge(ByteView message, ByteView signature) {
  for (const auto& replica : replicas_) {
    const oracle::Verdict verdict = replica->judge(message, signature);
    if (verdict == oracle::Verdict::invalid) {
      throw EnvironmentError(
          fmt::format("{} calls a signature invalid that {} accepts", replica->name(), scheme_->name()));
    }
    if (verdict == oracle::Verdict::queried) return verdict;
  }
  return oracle::Verdict::forged;
}

void OracleLink::blame(std::uint64_t number, std::string_view fault) const {
  throw EnvironmentError(fmt::format("{} sent {} (query {}, message {})", replicas_[current_]->name(), fault, number,
                                     to_hex(messages_[number])));
}

}  // namespace forsmith
