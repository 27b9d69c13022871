// Sieves against the ordinary hashing, and engines whose device fails.

#include <gtest/gtest.h>

#include "analysis/family.hpp"
#include "oracle/sources.hpp"
#include "schemes/catalogue.hpp"
#include "schemes/sieve/device_choice.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/opencl.hpp"

namespace forsmith::testing {
namespace {

using Numbers = std::vector<std::uint32_t>;

/// A key of a tall set, whose tries and queries are sifted and then worked out one by one.
class SiftedKey {
 public:
  explicit SiftedKey(const std::string& set, Backend backend = Backend::fastest)
      : scheme_(make_scheme(set + "h=32,d=16", backend)),
        keys_(scheme_->generate(Bytes(scheme_->sizes().seed, 3))),
        key_(make_few_time_key(*scheme_, keys_.public_key)) {}

  /// Its test takes five bits of one byte, so it passes exactly the tries that the filter does.
  [[nodiscard]] SievePlan plan(ByteView message) const { return key_->sieve(randomizer(0), message, filter).value(); }

  static Numbers sifted(const Engine& engine, const SievePlan& plan, std::uint32_t first, std::uint32_t count) {
    Numbers all;
    engine.sift(plan, first, count, [&](std::span<const std::uint32_t> hits) {
      all.insert(all.end(), hits.begin(), hits.end());
      return true;
    });
    return all;
  }

  void expect_right_tries(const Engine& engine, ByteView message) const {
    constexpr std::uint32_t count = 1237;
    constexpr std::uint32_t first = 0U - count;
    Numbers expected;
    Selections aimed;
    for (std::uint32_t number = first; number != 0; ++number) {
      const Bytes r = randomizer(number);
      key_->aim({r.data(), r.size(), r.size()}, 1, message, aimed);
      if ((aimed.instances[0] & filter.mask) == filter.value) expected.push_back(number);
    }
    EXPECT_FALSE(expected.empty());
    EXPECT_EQ(sifted(engine, plan(message), first, count), expected) << message.size();
  }

  /// The range crosses a multiple of 2^32, where a new sieve is needed.
  void expect_right_scan(const Engine& engine) const {
    const oracle::State state(*scheme_, {.secret_key = keys_.secret_key, .engine = engine});
    const auto source = oracle::local_source(state)({});
    const InstanceSet wanted({{5U << 26U, (6U << 26U) - 77}});
    const oracle::ScanRequest request{
        {as_bytes("label"), SievePlan::numbers - 5001, 10'000}, key_->shape().prefix_bytes, &wanted};
    Bytes expected;
    Selections one;
    source->prefixes(request.messages, request.bytes, [&](const NumberedMessages& part, Rows prefixes) {
      for (std::size_t i = 0; i < part.count; ++i) {
        key_->observe_one(part[i], {}, {prefixes[i], prefixes.bytes}, one);
        if (!wanted.contains(one.instances[0])) continue;
        append_big_endian(expected, part.first + i, NumberedMessages::number_bytes);
        append(expected, {prefixes[i], prefixes.bytes});
      }
    });
    EXPECT_FALSE(expected.empty());
    EXPECT_TRUE(same_bytes(source->scan(request), expected));
  }

 private:
  static constexpr InstanceFilter filter{.mask = 0x1fU << 2U, .value = 0x0bU << 2U};

  [[nodiscard]] Bytes randomizer(std::uint32_t number) const {
    Bytes r(key_->shape().randomizer_bytes(), 0x5a);
    for (std::size_t i = 0; i < 4; ++i) r[i] = static_cast<std::uint8_t>(number >> (8 * i));
    return r;
  }

  std::unique_ptr<Scheme> scheme_;
  KeyPair keys_;
  std::unique_ptr<FewTimeKey> key_;
};

TEST(Sieves, EveryBackEndKeepsWhatOrdinaryHashingWould) {
  for (const std::string set :
       {"slh-dsa-shake-128f:", "slh-dsa-shake-256f:", "slh-dsa-sha2-128f:", "slh-dsa-sha2-192f:",
        "sphincs+-haraka-128f:", "sphincs+-haraka-256f:", "sphincs+-ascon-128f:"}) {
    for (const Backend backend : make_scheme(set + "h=4,d=2")->backends()) {
      SCOPED_TRACE(set + std::string(backend_name(backend)));
      const SiftedKey key(set, backend);
      for (const std::size_t length : {0U, 9U, 150U}) key.expect_right_tries({}, Bytes(length, 'm'));
      key.expect_right_scan({});
    }
  }
}

TEST(SlowOpenCl, KeepsWhatOrdinaryHashingWould) {
  FORSMITH_NEEDS_OPENCL();
  for (const char* const set :
       {"slh-dsa-shake-128f:", "slh-dsa-sha2-128f:", "slh-dsa-sha2-192f:", "sphincs+-ascon-128f:"}) {
    SCOPED_TRACE(set);
    const Engine engine = open_engine("opencl");
    const SiftedKey key(set);
    key.expect_right_tries(engine, as_bytes("forgery 1"));
    const std::uint64_t tries = engine.sifted_on_device();
    key.expect_right_scan(engine);
    EXPECT_EQ(engine.failure(), "");
    EXPECT_GT(tries, 0);
    EXPECT_GT(engine.sifted_on_device(), tries);
  }
}

/// Answers as the processor does, until `spoil` gets the hits of each launch from some launch on.
class FailingDevice final : public Device {
 public:
  FailingDevice(int sound_launches, std::function<void(Numbers&)> spoil)
      : sound_launches_(sound_launches), spoil_(std::move(spoil)) {}

  [[nodiscard]] std::string name() const override { return "the card"; }
  [[nodiscard]] bool takes(const SievePlan& /*plan*/) const override { return true; }
  [[nodiscard]] Numbers sift(const SievePlan& plan, std::uint32_t first, std::size_t count) override {
    Numbers hits = plan.sift(first, count);
    if (sound_launches_-- <= 0) spoil_(hits);
    return hits;
  }

 private:
  int sound_launches_;
  std::function<void(Numbers&)> spoil_;
};

TEST(Engines, TheProcessorTakesOverFromAFailingDeviceAndNoHitIsLost) {
  const SiftedKey key("slh-dsa-shake-128f:");
  const SievePlan plan = key.plan(as_bytes("m"));
  const Numbers expected = SiftedKey::sifted({}, plan, 5, 150'000);
  struct Fault {
    int sound_launches;
    std::function<void(Numbers&)> spoil;
    const char* cause;
  };
  for (const Fault& fault :
       std::vector<Fault>{{0, [](Numbers& hits) { hits.pop_back(); }, "a wrong answer"},
                          {2, [](Numbers& hits) { hits.push_back(hits.front()); }, "a hit that is none"},
                          {2, [](Numbers& hits) { hits.push_back(4); }, "a hit that is none"},
                          {2,
                           [](Numbers& hits) {
                             for (std::uint32_t& hit : hits) hit ^= 1U;
                           },
                           "a hit that is none"},
                          {2, [](Numbers& hits) { hits.resize(hits.size() / 2); }, "missed hits"},
                          {2, [](Numbers& /*hits*/) { throw EnvironmentError("it is on fire"); }, "on fire"}}) {
    std::vector<std::string> warnings;
    const Engine engine(std::make_unique<FailingDevice>(fault.sound_launches, fault.spoil),
                        [&](const std::string& line) { warnings.push_back(line); });
    EXPECT_EQ(SiftedKey::sifted(engine, plan, 5, 150'000), expected) << fault.cause;
    EXPECT_THAT(warnings, ::testing::ElementsAre(::testing::HasSubstr(fault.cause)));
    EXPECT_EQ(engine.name(), "cpu");
  }
}

TEST(Engines, ANameIsReadOrRefused) {
  EXPECT_EQ(parse_device(" OpenCL:01 "), "opencl:1");
  EXPECT_THAT([] { return parse_device("opncl"); }, refuses("opencl"));
  for (const char* const name : {"", "gpu", "opencl:", "opencl:-1", "opencl:x"})
    EXPECT_THROW(static_cast<void>(parse_device(name)), InputError) << name;
}

}  // namespace
}  // namespace forsmith::testing
