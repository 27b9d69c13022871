#pragma once

// The candidate loop of every sieve. Between steps, data stays in the form that the kernel computes in.
//
// A kernel's class offers:
//   lanes, cell_bytes, state_cells, most_block_cells
//   Cell                        an array of words that holds `cell_bytes` of every lane
//   read_cell(rows, offset)     makes one from bytes, and may read 16 of them
//   Prepared, prepare(call)     whatever it can work out once from the cells that never change
//   run(call, prepared)         one step
//   and either tested(cell, lane, offset), a number that holds those bytes, or zero_lanes(cell)

#include <memory>

#include "schemes/kernels/words.hpp"

namespace forsmith::kernels {
namespace {

/// A step, as a kernel sees it.
template <class Kernel>
struct SieveCall {
  using Cell = typename Kernel::Cell;

  /// Null to go on from the step before.
  const Cell* start = nullptr;
  std::array<const Cell*, Kernel::most_block_cells> block{};
  std::size_t block_cells = 0;
  /// A bit for each cell of the block that depends on the candidate.
  unsigned varying = 0;
  /// Takes the first `out_cells` of the state.
  Cell* out = nullptr;
  std::size_t out_cells = 0;
  const SieveStep* step = nullptr;
  const std::uint8_t* constants = nullptr;
};

/// For a kernel that works nothing out in advance.
struct NothingPrepared {
  struct Prepared {};
  static Prepared prepare(const auto& /*call*/) { return {}; }
};

template <class Kernel>
class Sieve {
 public:
  static std::size_t sift(const SieveProgram& program, std::uint32_t first, std::size_t count, std::uint32_t* hits) {
    Sieve sieve(program);
    const std::uint64_t end = std::uint64_t{first} + count;
    std::size_t found = 0;
    for (std::uint64_t number = first; number < end; number = (number | (run_length - 1)) + 1) {
      const std::uint64_t base = number / run_length * run_length;
      sieve.begin_run(base);
      const std::size_t stop = end - base < run_length ? end - base : run_length;
      found += sieve.sift_run(static_cast<std::uint32_t>(base), number - base, stop, hits + found);
    }
    return found;
  }

 private:
  using Cell = typename Kernel::Cell;
  static constexpr std::size_t lanes = Kernel::lanes;
  static constexpr std::size_t cell_bytes = Kernel::cell_bytes;
  /// The numbers of a *run* differ only in their lowest byte. Each *group* of them fills the lanes once.
  static constexpr std::size_t run_length = 256;
  static constexpr std::size_t groups = (run_length + lanes - 1) / lanes;
  /// Room for `read_cell` to read a last cell.
  using Padded = std::array<std::uint8_t, sizeof(SieveStep::start) + 16>;

  struct Step {
    SieveCall<Kernel> call;
    typename Kernel::Prepared prepared;
    /// The cell that holds the number's lowest byte: with a zero there, and as the present group has it.
    const Cell* unnumbered = nullptr;
    Cell numbered;
    std::array<Cell, Kernel::state_cells> start;
    std::array<Cell, Kernel::most_block_cells> block;
    std::array<Cell, Kernel::state_cells> out;
    std::array<Cell, groups> lowest_bytes;
  };

  explicit Sieve(const SieveProgram& program)
      : steps_(new Step[program.step_count]), end_(steps_.get() + program.step_count) {
    for (std::size_t i = 0; i < program.step_count; ++i) lay_out(program, program.steps[i], steps_[i]);
    const SieveTest& test = program.test;
    tested_ = &end_[-1].out[test.offset / cell_bytes];
    offset_ = test.offset % cell_bytes;
    const auto placed = [&](const std::array<std::uint8_t, 4>& bytes) {
      Padded padded{};
      std::memcpy(&padded[offset_], bytes.data(), bytes.size());
      return in_every_lane(padded, 0);
    };
    mask_ = placed(test.mask);
    value_ = placed(test.value);
  }

  template <std::size_t Size>
  static Padded padded(const std::array<std::uint8_t, Size>& bytes) {
    Padded copy{};
    std::memcpy(copy.data(), bytes.data(), Size);
    return copy;
  }

  static Cell in_every_lane(const Padded& bytes, std::size_t cell) {
    Sources<lanes> rows;
    unroll<lanes>([&](auto lane) { rows[lane] = bytes.data(); });
    return read(rows, cell * cell_bytes);
  }

  [[gnu::noinline]] static Cell read(const Sources<lanes>& rows, std::size_t offset) {
    return Kernel::read_cell(rows, offset);
  }

  void lay_out(const SieveProgram& program, const SieveStep& given, Step& step) {
    SieveCall<Kernel>& call = step.call;
    call = {.start = given.starts ? step.start.data() : nullptr,
            .block_cells = program.block_bytes / cell_bytes,
            .out = step.out.data(),
            .out_cells = (given.read_end + cell_bytes - 1) / cell_bytes,
            .step = &given,
            .constants = program.constants};
    const Padded start = padded(given.start);
    for (std::size_t i = 0; given.starts && i < Kernel::state_cells; ++i) step.start[i] = in_every_lane(start, i);
    const Padded block = padded(given.block);
    for (std::size_t i = 0; i < call.block_cells; ++i) {
      const SieveWord word = given.words[i * cell_bytes / SieveWord::bytes];
      if (word.step == SieveWord::none) {
        call.block[i] = &(step.block[i] = in_every_lane(block, i));
      } else {
        call.block[i] = &steps_[word.step].out[word.index * SieveWord::bytes / cell_bytes];
        call.varying |= 1U << i;
      }
    }
    for (const std::size_t at : given.number_at) call.varying |= at == SieveStep::absent ? 0 : 1U << (at / cell_bytes);
    if (given.number_at[0] != SieveStep::absent) lay_out_lowest_byte(given.number_at[0], step);
    step.prepared = Kernel::prepare(call);
  }

  static void lay_out_lowest_byte(std::size_t at, Step& step) {
    step.unnumbered = std::exchange(step.call.block[at / cell_bytes], &step.numbered);
    std::array<std::array<std::uint8_t, 16>, lanes> bytes{};
    Sources<lanes> rows;
    for (std::size_t group = 0; group < groups; ++group) {
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        bytes[lane][at % cell_bytes] = static_cast<std::uint8_t>(group * lanes + lane);
        rows[lane] = bytes[lane].data();
      }
      step.lowest_bytes[group] = read(rows, 0);
    }
  }

  /// Writes the higher bytes of the number into the blocks.
  void begin_run(std::uint64_t base) {
    for (Step* step = steps_.get(); step != end_; ++step) {
      const SieveStep& given = *step->call.step;
      Padded block = padded(given.block);
      unsigned cells = 0;
      for (std::size_t byte = 1; byte < given.number_at.size(); ++byte) {
        if (given.number_at[byte] == SieveStep::absent) continue;
        block[given.number_at[byte]] = static_cast<std::uint8_t>(base >> (8 * byte));
        cells |= 1U << (given.number_at[byte] / cell_bytes);
      }
      for (; cells != 0; cells &= cells - 1) {
        const auto cell = static_cast<std::size_t>(__builtin_ctz(cells));
        step->block[cell] = in_every_lane(block, cell);
      }
    }
  }

  [[gnu::noinline]] std::size_t sift_run(std::uint32_t base, std::size_t first, std::size_t stop, std::uint32_t* hits) {
    Step* const steps = steps_.get();
    const Step* const end = end_;
    Kernel kernel{};
    std::size_t found = 0;
    for (std::size_t group = first / lanes; group * lanes < stop; ++group) {
      for (Step* step = steps; step != end; ++step) {
        if (step->unnumbered != nullptr) {
          unroll<std::tuple_size_v<Cell>>([&](auto i) FORSMITH_INLINE {
            step->numbered[i] = (*step->unnumbered)[i] ^ step->lowest_bytes[group][i];
          });
        }
        kernel.run(step->call, step->prepared);
      }
      for (unsigned passed = passing_lanes(); passed != 0; passed &= passed - 1) {
        const std::size_t low = group * lanes + static_cast<std::size_t>(__builtin_ctz(passed));
        if (low >= first && low < stop) hits[found++] = base + static_cast<std::uint32_t>(low);
      }
    }
    return found;
  }

  [[nodiscard]] FORSMITH_INLINE unsigned passing_lanes() const {
    if constexpr (requires { Kernel::zero_lanes(mask_); }) {
      Cell difference;
      unroll<std::tuple_size_v<Cell>>([&](auto i)
                                          FORSMITH_INLINE { difference[i] = ((*tested_)[i] & mask_[i]) ^ value_[i]; });
      return Kernel::zero_lanes(difference);
    } else {
      const auto mask = Kernel::tested(mask_, 0, offset_);
      const auto value = Kernel::tested(value_, 0, offset_);
      unsigned passed = 0;
      unroll<lanes>([&](auto lane) FORSMITH_INLINE {
        passed |= static_cast<unsigned>((Kernel::tested(*tested_, lane, offset_) & mask) == value) << lane;
      });
      return passed;
    }
  }

  // NOLINTNEXTLINE(*-avoid-c-arrays): a vector would zero them, and share code with other sources
  std::unique_ptr<Step[]> steps_;
  Step* end_;
  const Cell* tested_ = nullptr;
  std::size_t offset_ = 0;
  Cell mask_;
  Cell value_;
};

template <class Kernel>
constexpr SieveKernel sieve_of{Sieve<Kernel>::sift, Kernel::cell_bytes};

/// `tested` for a kernel whose cell is each lane's 16 bytes in turn.
template <class Cell>
FORSMITH_INLINE inline std::uint32_t word_in_row(const Cell& cell, std::size_t lane, std::size_t offset) {
  return load<std::uint32_t>(reinterpret_cast<const std::uint8_t*>(&cell) + 16 * lane + offset);
}

}  // namespace
}  // namespace forsmith::kernels
