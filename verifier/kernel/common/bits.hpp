// Bitsets as runs of 64-bit words, and 128-bit keys for sets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

// Hot loops are compiled for AVX2, for the popcount instruction and for neither; the loader
// picks one. The thread sanitizer is not ready by the time that the loader does.
// GCC takes a HOT_LOOP not to throw, so it must not call `spend`.
// For Clang, a HOT_LOOP must be no template, and be called from one source file only.
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define SANITIZES_THREADS
#endif
#endif
#if !defined(__x86_64__) || !defined(__GLIBC__) || defined(__SANITIZE_THREAD__) || defined(SANITIZES_THREADS)
#define HOT_LOOP
#elif __GNUC__ >= 12 || __clang_major__ >= 19
#define HOT_LOOP __attribute__((target_clones("arch=x86-64-v3", "popcnt", "default")))
#elif __clang_major__ >= 14  // it cannot yet ask a processor for that whole level
#define HOT_LOOP __attribute__((target_clones("avx2", "popcnt", "default")))
#elif defined(__clang__)
#define HOT_LOOP
#else
#define HOT_LOOP __attribute__((target_clones("popcnt", "default")))
#endif

namespace kernel {

using Word = std::uint64_t;
using Bits = std::vector<Word>;
using Ids = std::vector<int>;

inline int words_for(std::size_t bits) { return static_cast<int>((bits + 63) / 64); }
inline int popcount(Word word) { return __builtin_popcountll(word); }
inline bool has_bit(const Word* bits, int i) { return bits[i >> 6] >> (i & 63) & 1; }
inline void set_bit(Word* bits, int i) { bits[i >> 6] |= Word{1} << (i & 63); }
inline void clear_bit(Word* bits, int i) { bits[i >> 6] &= ~(Word{1} << (i & 63)); }

inline Bits all_bits(std::size_t count) {
    Bits bits(words_for(count), ~Word{0});
    if (count % 64) bits.back() = (Word{1} << count % 64) - 1;
    return bits;
}

template <class Visit>
inline void each_bit(const Bits& bits, Visit visit) {
    for (std::size_t w = 0; w < bits.size(); ++w)
        for (Word rest = bits[w]; rest; rest &= rest - 1) visit(static_cast<int>(w * 64) + __builtin_ctzll(rest));
}

// XOR with this turns a bitset of ones into the bitset of entries equal to `label`.
inline Word flip_for(bool label) { return label ? Word{0} : ~Word{0}; }

inline Bits side_of(const Bits& set, const Word* ones, bool label) {
    Bits side(set.size());
    for (std::size_t w = 0; w < set.size(); ++w) side[w] = set[w] & (ones[w] ^ flip_for(label));
    return side;
}

inline int count_common(const Word* a, const Word* b, int words) {
    int count = 0;
    for (int w = 0; w < words; ++w) count += popcount(a[w] & b[w]);
    return count;
}

// The SplitMix64 finaliser.
inline Word mix(Word x) {
    x += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

// Members of different kinds have different keys. The first two are the sides of a matrix.
enum KeyKind { row_kind, point_kind, first_side_kind, path_kind, choice_kind, length_kind };

// A set's key is the sum of its members' keys. A collision could only make the
// search wrong, never the checker, which derives every set for itself.
struct Key {
    Word low = 0, high = 0;

    static Key of(int kind, int id) {
        Word seed = static_cast<Word>(kind) << 40 | static_cast<Word>(id) << 1;
        return {mix(mix(seed)), mix(mix(seed | 1))};
    }
    Key& operator+=(const Key& other) {
        low += other.low;
        high += other.high;
        return *this;
    }
    Key operator-(const Key& other) const { return {low - other.low, high - other.high}; }
    bool operator==(const Key& other) const { return low == other.low && high == other.high; }
};

struct KeyHash {
    std::size_t operator()(const Key& key) const { return key.low; }
};

}  // namespace kernel
