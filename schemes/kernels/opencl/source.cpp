#include "schemes/kernels/opencl/source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "schemes/kernels/keccak_constants.hpp"
#include "schemes/kernels/opencl/primitives.hpp"
#include "schemes/kernels/sha2_constants.hpp"
#include "support/little_endian.hpp"

namespace forsmith::opencl {
namespace {

struct Primitive {
  std::string_view function;
  std::string_view text;
  std::size_t element_bytes;
  bool is_big_endian;
  /// Every step is compiled in line, and this bounds the driver's time.
  std::size_t most_steps;
};

constexpr std::array primitives = {
    Primitive{"SHAKE256", text::keccak, 8, false, 8}, Primitive{"SHA-256", text::sha2, 4, true, 8},
    Primitive{"SHA-512", text::sha2, 8, true, 8}, Primitive{"Ascon-Hash", text::ascon, 8, true, 64}};

const Primitive* primitive_of(const SievePlan& plan) {
  const auto* const found = std::ranges::find(primitives, plan.function.name, &Primitive::function);
  return found != primitives.end() && plan.steps.size() <= found->most_steps ? found : nullptr;
}

class SourceWriter {
 public:
  explicit SourceWriter(const SievePlan& plan)
      : plan_(&plan), primitive_(*primitive_of(plan)), size_(primitive_.element_bytes) {}

  Source write(unsigned width) {
    write_definitions(width);
    source_.text += fmt::format("{}{}{}", text::prelude, primitive_.text, text::kernel_head);
    for (std::size_t step = 0; step < plan_->steps.size(); ++step) write_step(step);
    write_test();
    source_.text += text::kernel_tail;
    return std::move(source_);
  }

 private:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    source_.text += fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
  }

  void write_definitions(unsigned width) {
    const std::string_view element = size_ == 4 ? "uint" : "ulong";
    std::vector<unsigned> lanes(width);
    std::iota(lanes.begin(), lanes.end(), 0);
    line("typedef {} element;", element);
    line("typedef {}{} word;", element, width == 1 ? "" : std::to_string(width));
    line("#define BITS {}\n#define WIDTH {}\n#define LANES (word)({})", 8 * size_, width, fmt::join(lanes, ", "));
    line("#define STATE_WORDS {}", plan_->function.state_bytes / size_);
    line("#define BLOCK_WORDS {}", plan_->function.block_bytes / size_);
    std::vector<std::uint64_t> constants(kernels::keccak_constants.begin(), kernels::keccak_constants.end());
    if (primitive_.text == text::keccak) {
      line("constant uint offsets[] = {{{}}};", fmt::join(kernels::keccak_offsets, ", "));
    } else if (primitive_.text == text::sha2) {
      constants.clear();
      for (const std::uint64_t constant : kernels::sha2_constants) constants.push_back(constant >> (64 - 8 * size_));
    } else {
      return;
    }
    line("constant element round_constants[] = {{{:#x}}};", fmt::join(constants, ", "));
  }

  [[nodiscard]] std::uint64_t element_at(const std::uint8_t* bytes) const {
    return primitive_.is_big_endian ? load_big_endian(bytes, size_) : load_little_endian(bytes, size_);
  }

  /// An expression for a word that every candidate shares.
  std::string given(std::uint64_t element) {
    const std::size_t at = source_.given.size();
    source_.given.resize(at + size_);
    store_little_endian(element, &source_.given[at], size_);
    return fmt::format("(word)(given[{}])", at / size_);
  }
  std::string given_or_zero(const std::uint8_t* bytes) {
    return element_at(bytes) == 0 ? "(word)(0)" : given(element_at(bytes));
  }

  std::string block_word(const SieveStep& step, std::size_t at) {
    if (const SieveWord word = step.words.at(at / SieveWord::bytes); word.step != SieveWord::none) {
      return fmt::format("out_{}_{}", word.step, (word.index * SieveWord::bytes + at % SieveWord::bytes) / size_);
    }
    std::string numbered;
    for (std::size_t byte = 0; byte < step.number_at.size(); ++byte) {
      const std::size_t place = step.number_at.at(byte) - at;
      if (step.number_at.at(byte) == SieveStep::absent || place >= size_) continue;
      numbered += fmt::format(" | (number >> {} & 255) << {}", 8 * byte,
                              8 * (primitive_.is_big_endian ? size_ - 1 - place : place));
    }
    // The bytes beside the number change as a campaign goes on, and should not call for a new program then.
    return numbered.empty() ? given_or_zero(&step.block.at(at)) : given(element_at(&step.block.at(at))) + numbered;
  }

  void write_step(std::size_t number) {
    const SieveStep& step = plan_->steps[number];
    for (std::size_t at = 0; step.starts && at < plan_->function.state_bytes; at += size_) {
      line("  s[{}] = {};", at / size_, given_or_zero(&step.start.at(at)));
    }
    for (std::size_t at = 0; at < plan_->function.block_bytes; at += size_) {
      line("  block[{}] = {};", at / size_, block_word(step, at));
    }
    line("  absorb(s, block);");
    for (std::size_t i = step.read_from / size_; i * size_ < step.read_end; ++i) {
      line("  const word out_{0}_{1} = s[{1}];", number, i);
    }
  }

  void write_test() {
    const SieveTest& test = plan_->test;
    const auto placed = [&](const auto& bytes) {
      std::array<std::uint8_t, 8> element{};
      std::ranges::copy(bytes, &element.at(test.offset % size_));
      return given(element_at(element.data()));
    };
    const std::string mask = placed(test.mask);
    line("  const word missed = (s[{}] & {}) ^ {};", test.offset / size_, mask, placed(test.value));
  }

  const SievePlan* plan_;
  Primitive primitive_;
  std::size_t size_;
  Source source_;
};

}  // namespace

std::size_t element_bytes(const SievePlan& plan) {
  const Primitive* const primitive = primitive_of(plan);
  return primitive == nullptr ? 0 : primitive->element_bytes;
}

Source write_source(const SievePlan& plan, unsigned width) { return SourceWriter(plan).write(width); }

}  // namespace forsmith::opencl
