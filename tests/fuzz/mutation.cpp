#include "tests/fuzz/mutation.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cstdlib>
#include <random>

#include "support/bytes.hpp"
#include "support/errors.hpp"
#include "support/quantity.hpp"

namespace forsmith::testing {
namespace {

class Mutator {
 public:
  Mutator(std::vector<std::string> samples, std::vector<std::string> words)
      : parents_(std::move(samples)), words_(std::move(words)) {
    // Edges of numbers, of lengths in DER, and of text encodings.
    words_.insert(words_.end(), {"0", "-1", "4294967296", "18446744073709551615", "18446744073709551616", "1e999",
                                 "nan", "\x80", "\x84\xff\xff\xff\xff", "\xff\xfe", "\xef\xbb\xbf",
                                 std::string(1, '\0'), "\r\n", "\n", "\"", "\\", " "});
  }

  [[nodiscard]] std::string next() {
    std::string input = parents_[below(parents_.size())];
    for (std::size_t edits = 1 + below(3); edits > 0; --edits) edit(input);
    return input;
  }

  /// An input that was accepted becomes a parent, so that edits add up and reach deeper.
  void keep(const std::string& input) {
    if (parents_.size() < 256) parents_.push_back(input);
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  void edit(std::string& input) {
    // Headers and lengths stand near the start, so half of the edits fall there.
    const std::size_t at = below(1 + (below(2) == 0 ? std::min<std::size_t>(input.size(), 96) : input.size()));
    const std::size_t length = 1 + below(below(4) == 0 ? 64 : 4);
    const std::string& word = words_[below(words_.size())];
    const std::string& other = parents_[below(parents_.size())];
    switch (below(8)) {
      case 0:
        input.replace(at, 1, 1, static_cast<char>(random_()));
        break;
      case 1:
        if (at < input.size()) input[at] = static_cast<char>(input[at] ^ (1 << below(8)));
        break;
      case 2:
        input.erase(at, length);
        break;
      case 3:
        input.resize(at);
        break;
      case 4:
        input.insert(at, word);
        break;
      case 5:
        input.replace(at, length, word);
        break;
      case 6:
        input.replace(at, std::string::npos, other.substr(below(other.size() + 1)));
        break;
      default:
        repeat_piece(input, at, length);
    }
  }

  /// Now and then many times, for deep nesting and long runs.
  void repeat_piece(std::string& input, std::size_t at, std::size_t length) {
    std::string run;
    for (std::size_t copies = below(16) == 0 ? 2000 : 1; copies > 0; --copies) run += input.substr(at, length);
    input.insert(at, run);
  }

  std::mt19937_64 random_{1298};
  std::vector<std::string> parents_;
  std::vector<std::string> words_;
};

}  // namespace

void fuzz(const std::vector<std::string>& samples, const std::function<void(const std::string&)>& parse,
          const std::vector<std::string>& words) {
  constexpr int least_mutations = 300;
  const char* const seconds = std::getenv("FORSMITH_FUZZ_SECONDS");  // NOLINT(concurrency-mt-unsafe)
  const auto end =
      std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds == nullptr ? 0 : parse_seconds(seconds));
  for (const std::string& sample : samples) ASSERT_NO_THROW(parse(sample)) << sample;

  Mutator mutator(samples, words);
  int refused = 0;
  for (int tried = 0; tried < least_mutations || std::chrono::steady_clock::now() < end; ++tried) {
    const std::string input = mutator.next();
    try {
      parse(input);
      mutator.keep(input);
    } catch (const InputError&) {
      ++refused;
    } catch (const EnvironmentError&) {
      ++refused;
    } catch (const std::exception& error) {
      ADD_FAILURE() << "threw " << error.what();
    }
    ASSERT_FALSE(::testing::Test::HasFailure()) << "mutation " << tried << ", in hex: " << to_hex(as_bytes(input));
  }
  EXPECT_GT(refused, 0);
}

void refuse_unless(bool is_accepted) {
  if (!is_accepted) throw InputError("refused");
}

}  // namespace forsmith::testing
