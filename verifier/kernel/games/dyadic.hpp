// Exact numbers whose denominators are powers of two, of any size. Most fit in one word, and allocate nothing.
#pragma once

#include <tuple>

#include "common/bits.hpp"

namespace kernel {

struct Dyadic {
    static constexpr int fraction_bits = 40;
    std::int64_t head = 0;  // the number times 2^fraction_bits, rounded down
    Bits tail;              // the bits after those; it never ends in a word of zeros

    Dyadic(int whole = 0) : head(whole * (std::int64_t{1} << fraction_bits)) {}
    Dyadic(std::int64_t scaled, Bits rest) : head(scaled), tail(std::move(rest)) { trim(); }

    int rounded_down() const { return static_cast<int>(head >> fraction_bits); }

    Dyadic halved() const {
        Dyadic half(head >> 1, {});
        Word carried = head & 1;
        for (Word word : tail) half.tail.push_back(carried << 63 | word >> 1), carried = word & 1;
        if (carried) half.tail.push_back(Word{1} << 63);
        half.trim();
        return half;
    }

    friend Dyadic operator+(Dyadic a, const Dyadic& b) {
        if (a.tail.size() < b.tail.size()) a.tail.resize(b.tail.size());
        Word carried = 0;
        for (std::size_t i = b.tail.size(); i-- > 0;) {
            Word wrapped = __builtin_add_overflow(a.tail[i], b.tail[i], &a.tail[i]);
            carried = wrapped | __builtin_add_overflow(a.tail[i], carried, &a.tail[i]);
        }
        a.head += b.head + static_cast<std::int64_t>(carried);
        a.trim();
        return a;
    }
    friend Dyadic operator-(Dyadic a, Dyadic b) {
        // In two's complement. The last word of a tail is not zero, so adding 1 to its complement carries nothing.
        for (Word& word : b.tail) word = ~word;
        b.head = b.tail.empty() ? -b.head : (++b.tail.back(), ~b.head);
        return std::move(a) + b;
    }
    friend bool operator<(const Dyadic& a, const Dyadic& b) { return a.head != b.head ? a.head < b.head : a.tail < b.tail; }
    friend bool operator<=(const Dyadic& a, const Dyadic& b) { return !(b < a); }

private:
    void trim() {
        while (!tail.empty() && tail.back() == 0) tail.pop_back();
    }
};

}  // namespace kernel
