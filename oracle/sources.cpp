#include "oracle/sources.hpp"

#include <algorithm>

#include "oracle/client.hpp"
#include "support/work_watch.hpp"

namespace forsmith::oracle {
namespace {

Capabilities capabilities_of(const Info& info) {
  return {.prefixes = !info.hedged, .repeats = !info.hedged, .scan = info.scan};
}

class RemoteSource final : public Source {
 public:
  RemoteSource(const Endpoint& endpoint, const std::stop_token& stop) : client_(endpoint, stop) {}

  [[nodiscard]] std::string name() const override { return client_.name(); }
  [[nodiscard]] Info info() override { return client_.info(); }
  [[nodiscard]] Capabilities capabilities() override { return capabilities_of(info()); }
  [[nodiscard]] Bytes sign(ByteView message) override { return client_.sign(message); }
  void prefixes(const NumberedMessages& messages, std::size_t bytes, const PrefixSink& sink) override {
    client_.prefixes(messages, bytes, sink);
  }
  [[nodiscard]] Bytes scan(const ScanRequest& request) override { return client_.scan(request); }
  [[nodiscard]] Verdict judge(ByteView message, ByteView signature) override {
    return client_.judge(message, signature);
  }

 private:
  Client client_;
};

class LocalSource final : public Source {
 public:
  LocalSource(const State& state, std::stop_token stop) : state_(&state), stop_(std::move(stop)) {}

  [[nodiscard]] std::string name() const override { return "the oracle in this process"; }
  [[nodiscard]] Info info() override { return state_->info(); }
  [[nodiscard]] Capabilities capabilities() override { return capabilities_of(info()); }
  [[nodiscard]] Bytes sign(ByteView message) override {
    const WorkWatch watch({.stop = stop_});
    return state_->sign(message);
  }
  void prefixes(const NumberedMessages& messages, std::size_t bytes, const PrefixSink& sink) override {
    const WorkWatch watch({.stop = stop_});
    state_->ledger().enter(messages);
    const std::uint64_t slice = std::max<std::uint64_t>(1, (std::size_t{128} << 10U) / bytes);
    Bytes out(std::min(slice, messages.count) * bytes);
    for (std::uint64_t done = 0; done < messages.count; done += slice) {
      const NumberedMessages part{messages.label, messages.first + done, std::min(slice, messages.count - done)};
      state_->signer().prefixes(part, packed_out(out.data(), bytes));
      sink(part, packed(out.data(), bytes));
    }
  }
  [[nodiscard]] Bytes scan(const ScanRequest& request) override {
    const WorkWatch watch({.stop = stop_});
    return state_->scan(request, [] { WorkWatch::check(); });
  }
  [[nodiscard]] Verdict judge(ByteView message, ByteView signature) override {
    return state_->judge(message, signature);
  }

 private:
  const State* state_;
  std::stop_token stop_;
};

}  // namespace

OpenSource remote_source(Endpoint endpoint) {
  return [endpoint = std::move(endpoint)](const std::stop_token& stop) {
    return std::make_unique<RemoteSource>(endpoint, stop);
  };
}

OpenSource local_source(const State& state) {
  return [&state](const std::stop_token& stop) { return std::make_unique<LocalSource>(state, stop); };
}

}  // namespace forsmith::oracle
