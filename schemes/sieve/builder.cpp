#include "schemes/sieve/builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "support/errors.hpp"

namespace forsmith {
namespace {

bool is_constant_symbol(const Symbol& symbol) { return symbol.kind == Symbol::Kind::constant; }

/// Notes what each step must give, and drops the steps that give nothing.
void prune_steps(SievePlan& plan, std::size_t tested_step) {
  std::vector<SieveStep>& steps = plan.steps;
  steps.resize(tested_step + 1);
  const auto note_read = [&](std::size_t step, std::size_t from, std::size_t bytes) {
    steps[step].read_from = steps[step].read_end == 0 ? from : std::min(steps[step].read_from, from);
    steps[step].read_end = std::max(steps[step].read_end, from + bytes);
  };
  const auto note_words = [&](std::span<const SieveWord> words) {
    for (const SieveWord word : words) {
      if (word.step != SieveWord::none) note_read(word.step, word.index * SieveWord::bytes, SieveWord::bytes);
    }
  };
  note_read(tested_step, plan.test.offset, plan.test.mask.size());
  note_words(plan.kept);
  bool is_continued = false;
  for (std::size_t i = steps.size(); i-- > 0;) {
    steps[i].ends = !is_continued;
    const bool is_needed = is_continued || steps[i].read_end > 0;
    if (is_needed) note_words(steps[i].words);
    is_continued = is_needed && !steps[i].starts;
  }

  const auto is_idle = [](const SieveStep& step) { return step.ends && step.read_end == 0; };
  std::vector<std::uint8_t> places;
  std::uint8_t next = 0;
  for (const SieveStep& step : steps) places.push_back(is_idle(step) ? next : next++);
  std::erase_if(steps, is_idle);
  const auto renumber = [&](std::span<SieveWord> words) {
    for (SieveWord& word : words) word.step = word.step == SieveWord::none ? word.step : places[word.step];
  };
  for (SieveStep& step : steps) renumber(step.words);
  renumber(plan.kept);
}

void check_fused_kernel(const SievePlan& plan) {
  // Six candidates for each lane of the widest kernel, across a carry into every byte of the number.
  constexpr std::uint32_t count = 192;
  constexpr std::uint32_t first = (1U << 24U) - count / 2;
  std::vector<std::uint32_t> candidates(count);
  std::iota(candidates.begin(), candidates.end(), first);
  const SievePlan loose = plan.loosened();
  if (loose.sift(first, count) != loose.passing(candidates)) {
    throw EnvironmentError(fmt::format("the fused kernel computes {} wrongly on this machine; choose another `backend`",
                                       plan.function.name));
  }
}

}  // namespace

Symbols constant_symbols(ByteView bytes) {
  Symbols symbols;
  for (const std::uint8_t byte : bytes) symbols.push_back({.byte = byte});
  return symbols;
}

Symbols number_symbols(std::endian order) {
  Symbols symbols;
  for (std::uint8_t byte = 0; byte < 4; ++byte) symbols.push_back({Symbol::Kind::number, byte});
  if (order == std::endian::big) std::ranges::reverse(symbols);
  return symbols;
}

Symbols joined(std::initializer_list<Symbols> parts) {
  Symbols whole;
  for (const Symbols& part : parts) whole.insert(whole.end(), part.begin(), part.end());
  return whole;
}

Symbols SieveBuilder::hash(Symbols message, std::size_t out_bytes) {
  const std::size_t block = function_.block_bytes;
  const auto constant_blocks =
      static_cast<std::size_t>(std::ranges::find_if_not(message, is_constant_symbol) - message.begin()) / block;
  const std::size_t blocks = function_.blocks(message.size());
  const std::size_t squeezes = divide_up(out_bytes, function_.digest_bytes);
  is_runnable_ = is_runnable_ && steps_.size() + blocks - constant_blocks + squeezes - 1 <= most_steps;
  if (!is_runnable_) return Symbols(out_bytes);

  Bytes padding(blocks * block - message.size());
  function_.pad(padding, message.size());
  message = joined({message, constant_symbols(padding)});
  HashState start = function_.initial;
  if (constant_blocks > 0) {
    Bytes head(constant_blocks * block);
    std::ranges::transform(std::span(message).first(head.size()), head.begin(), &Symbol::byte);
    function_.kernel->hash({.start = start.data(),
                            .rows = head.data(),
                            .block_bytes = block,
                            .blocks = constant_blocks,
                            .count = 1,
                            .out = start.data(),
                            .out_bytes = function_.state_bytes,
                            .keep_state = true,
                            .constants = function_.constants});
  }
  for (std::size_t i = constant_blocks; i < blocks; ++i) {
    add_step(std::span(message).subspan(i * block, block), i == constant_blocks ? &start : nullptr);
  }
  Symbols out;
  for (std::size_t at = 0; at < out_bytes; ++at) {
    // Squeezing is absorbing a block of zeros.
    if (at > 0 && at % function_.digest_bytes == 0) add_step(Symbols(block), nullptr);
    out.push_back({Symbol::Kind::output, static_cast<std::uint8_t>(at % function_.digest_bytes), steps_.size() - 1});
  }
  return out;
}

void SieveBuilder::add_step(std::span<const Symbol> block, const HashState* start) {
  SieveStep& step = steps_.emplace_back(SieveStep{.starts = start != nullptr});
  if (start != nullptr) step.start = *start;
  const std::size_t cell_bytes = function_.kernel->sieve.cell_bytes;
  for (std::size_t at = 0; at < block.size(); ++at) {
    const Symbol& symbol = block[at];
    if (symbol.kind == Symbol::Kind::constant) {
      step.block.at(at) = symbol.byte;
    } else if (symbol.kind == Symbol::Kind::number) {
      step.number_at.at(symbol.byte) = static_cast<std::uint8_t>(at);
    } else if (const auto words = words_of(block.subspan(at / cell_bytes * cell_bytes, cell_bytes))) {
      std::ranges::copy(*words, &step.words.at(at / SieveWord::bytes));
      at += cell_bytes - 1;
    } else {
      is_runnable_ = false;
    }
  }
}

std::optional<std::vector<SieveWord>> SieveBuilder::words_of(std::span<const Symbol> symbols) const {
  const std::size_t cell_bytes = function_.kernel->sieve.cell_bytes;
  if (symbols.size() % cell_bytes != 0) return std::nullopt;
  std::vector<SieveWord> words;
  for (std::size_t at = 0; at < symbols.size(); ++at) {
    const Symbol& symbol = symbols[at];
    const Symbol& head = symbols[at / cell_bytes * cell_bytes];
    if (symbol.kind != Symbol::Kind::output || symbol.step != head.step || head.byte % cell_bytes != 0 ||
        symbol.byte != head.byte + at % cell_bytes) {
      return std::nullopt;
    }
    if (at % SieveWord::bytes != 0) continue;
    words.push_back(
        {static_cast<std::uint8_t>(symbol.step), static_cast<std::uint8_t>(symbol.byte / SieveWord::bytes)});
  }
  return words;
}

std::optional<SievePlan> SieveBuilder::finish(const Symbols& digest, ByteView mask, ByteView value,
                                              const Symbols& kept) const {
  if (!is_runnable_) return std::nullopt;
  const std::optional<std::vector<SieveWord>> kept_words = words_of(kept);
  if (!kept_words) return std::nullopt;
  SievePlan plan{.function = function_, .steps = steps_, .kept = *kept_words};
  std::size_t tested_step = 0;
  const auto bits = [](const SieveTest& test) { return std::popcount(std::bit_cast<std::uint32_t>(test.mask)); };
  for (std::size_t at = 0; at < mask.size(); at += plan.test.mask.size()) {
    SieveTest test{.offset = digest[at].byte};
    for (std::size_t i = 0; i < test.mask.size() && at + i < mask.size(); ++i) {
      test.mask.at(i) = mask[at + i];
      test.value.at(i) = value[at + i] & mask[at + i];
    }
    if (bits(test) <= bits(plan.test)) continue;
    plan.test = test;
    tested_step = digest[at].step;
  }
  if (bits(plan.test) == 0) return std::nullopt;
  prune_steps(plan, tested_step);
  check_fused_kernel(plan);
  return plan;
}

}  // namespace forsmith
