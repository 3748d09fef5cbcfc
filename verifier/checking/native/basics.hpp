// What all parts of the native checker use.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

// The loader picks the version that the processor can run. No exception may leave such a function.
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define SANITIZES_THREADS
#endif
#endif
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__SANITIZE_THREAD__) && !defined(SANITIZES_THREADS) && \
    (!defined(__clang__) || __clang_major__ >= 14)
#define COUNTS_BITS __attribute__((target_clones("popcnt", "default")))
#define USES_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define COUNTS_BITS
#define USES_VECTORS
#endif

namespace checker {

using Numbers = std::vector<int>;

struct Rejected : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline std::string text(const char* words) { return words; }
inline std::string text(std::int64_t number) { return std::to_string(number); }
inline std::string text(int number) { return std::to_string(number); }

template <class... Parts>
void require(bool condition, Parts... complaint) {
    if (!condition) throw Rejected((text(complaint) + ...));
}

inline int below(int value, std::int64_t limit, const char* what) {
    require(0 <= value && value < limit, what, " must be an integer, at least 0 and below ", limit);
    return value;
}

template <class Item>
struct Range {
    const Item *first, *last;
    const Item* begin() const { return first; }
    const Item* end() const { return last; }
    std::int64_t size() const { return last - first; }
};

// Rows or columns: increasing lists, laid end to end.
struct Lines {
    const std::int64_t* starts;
    const int* items;
    int count;
    Range<int> operator[](int line) const { return {items + starts[line], items + starts[line + 1]}; }
};

// Calls `tick` every few milliseconds, which may end the check by throwing.
class Clock {
public:
    explicit Clock(std::function<void()> tick) : tick_(std::move(tick)) {}
    void pass(std::int64_t steps) {
        if ((left_ -= steps + 1) > 0) return;
        left_ = steps_per_tick;
        tick_();
    }
    void tick() { pass(steps_per_tick); }

private:
    static constexpr std::int64_t steps_per_tick = 1 << 20;
    std::function<void()> tick_;
    std::int64_t left_ = 0;
};

}  // namespace checker
