#pragma once

// A Word is an unsigned integer or a compiler vector of them, with one row in each element.

#include "schemes/kernels/lanes.hpp"

namespace forsmith::kernels {
namespace {

template <class Word>
FORSMITH_INLINE inline auto element(Word word, std::size_t lane) {
  if constexpr (std::is_integral_v<Word>) {
    return word;
  } else {
    return word[lane];
  }
}

template <class Word>
using Element = decltype(element(Word{}, 0));

template <class Word>
constexpr std::size_t lanes_of = sizeof(Word) / sizeof(Element<Word>);  // NOLINT(*-sizeof-expression): 1 for a scalar

/// The words of AVX-512.
using WideVector = std::uint64_t __attribute__((vector_size(64)));
using WideVector32 = std::uint32_t __attribute__((vector_size(64)));

template <std::size_t Size>
struct ByteVector {
  // An alias would lose the attribute, because its size depends on a template parameter.
  typedef std::uint8_t Type __attribute__((vector_size(Size)));  // NOLINT(modernize-use-using)
};

/// Byte i of the result is byte Source(i) of `first` followed by `second`.
template <auto Source, class Vector>
FORSMITH_INLINE inline Vector pick_bytes(Vector first, Vector second) {
  using Bytes = typename ByteVector<sizeof(Vector)>::Type;
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) FORSMITH_INLINE {
    return __builtin_bit_cast(Vector, __builtin_shufflevector(__builtin_bit_cast(Bytes, first),
                                                              __builtin_bit_cast(Bytes, second), Source(Index)...));
  }(std::make_index_sequence<sizeof(Vector)>{});
}

template <std::size_t Span, std::size_t Bytes>
constexpr std::size_t rotated_source(std::size_t index) {
  return index / Span * Span + (index + Bytes) % Span;
}

template <std::size_t Span>
constexpr std::size_t reversed_source(std::size_t index) {
  return index ^ (Span - 1);
}

template <std::size_t Bits, class Word>
FORSMITH_INLINE inline Word rotate_right(Word word) {
  constexpr std::size_t width = 8 * sizeof(Element<Word>);
  if constexpr (Bits % width == 0) {
    return word;
  } else if constexpr (!std::is_integral_v<Word> && Bits % 8 == 0) {
    return pick_bytes<rotated_source<width / 8, Bits / 8>>(word, word);
  } else {
    return (word >> Bits) | (word << (width - Bits));
  }
}

/// Converts between memory order and the value of each element.
template <std::endian Order, class Word>
FORSMITH_INLINE inline Word in_order(Word word) {
  if constexpr (Order == std::endian::little) {
    return word;
  } else if constexpr (std::is_same_v<Word, std::uint32_t>) {
    return __builtin_bswap32(word);
  } else if constexpr (std::is_same_v<Word, std::uint64_t>) {
    return __builtin_bswap64(word);
  } else {
    return pick_bytes<reversed_source<sizeof(Element<Word>)>>(word, word);
  }
}

/// Reads one element at `offset` from each of as many rows as the word has lanes.
template <class Word, std::endian Order>
FORSMITH_INLINE inline Word gather(const std::uint8_t* const* rows, std::size_t offset) {
  return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) FORSMITH_INLINE {
    return in_order<Order>(Word{load<Element<Word>>(rows[Lane] + offset)...});
  }(std::make_index_sequence<lanes_of<Word>>{});
}

/// As `gather`, but if the caller knows that the element is the same in every row, it is read only once.
template <class Word, std::endian Order>
FORSMITH_INLINE inline Word gather(const std::uint8_t* const* rows, std::size_t offset, bool is_shared) {
  if (lanes_of<Word> > 1 && is_shared) return Word{} ^ in_order<Order>(load<Element<Word>>(*rows + offset));
  return gather<Word, Order>(rows, offset);
}

/// Whether the batch promises that every row has the same 16-byte chunk at `offset`.
FORSMITH_INLINE inline bool is_shared_at(const BlockBatch& batch, std::size_t offset) {
  return offset / 16 < 64 && (batch.shared_chunks >> (offset / 16) & 1U) != 0;
}

/// Writes the first `bytes` bytes of each lane's string of words.
template <std::endian Order, class Word>
FORSMITH_INLINE inline void scatter(std::uint8_t* const* rows, std::size_t offset, const Word* words,
                                    std::size_t bytes) {
  for (std::size_t done = 0; done < bytes; done += sizeof(Element<Word>)) {
    const Word word = in_order<Order>(*words++);
    unroll<lanes_of<Word>>(
        [&](auto lane) FORSMITH_INLINE { store_front(rows[lane] + offset + done, element(word, lane), bytes - done); });
  }
}

/// Whether `xor3` is one instruction. Compilers seldom find it by themselves.
template <class Word>
constexpr bool has_xor3 = std::is_same_v<Word, WideVector>;

template <class Word>
FORSMITH_INLINE inline Word xor3(Word first, Word second, Word third) {
#ifdef __AVX512F__
  if constexpr (has_xor3<Word>) {
    asm("vpternlogq $0x96, %2, %1, %0" : "+v"(first) : "v"(second), "v"(third));
    return first;
  }
#endif
  return first ^ second ^ third;
}

/// Makes the compiler compute a value here. Left alone, it defers a running XOR to the end of a
/// round and spills every term. AVX-512 has registers enough, and can then XOR three terms at once.
template <class Word>
FORSMITH_INLINE inline Word settled(Word word) {
  if constexpr (std::is_integral_v<Word>) {
    asm("" : "+r"(word));
  } else if constexpr (sizeof(Word) < sizeof(WideVector)) {
#ifdef __aarch64__
    asm("" : "+w"(word));
#else
    asm("" : "+x"(word));
#endif
  }
  return word;
}

}  // namespace
}  // namespace forsmith::kernels
