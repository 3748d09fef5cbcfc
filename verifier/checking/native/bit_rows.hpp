// Sets of small numbers as bits, for the checks of stars and samples.
#pragma once

#include "basics.hpp"

namespace checker {

using BitRow = std::vector<std::uint64_t>;

inline BitRow no_bits(std::size_t room) { return BitRow(room / 64 + 1); }
inline bool is_on(const BitRow& row, int i) { return row[i / 64] >> i % 64 & 1; }
inline void toggle(BitRow& row, int i) { row[i / 64] ^= std::uint64_t{1} << i % 64; }

inline Numbers bits_on(const BitRow& row) {
    Numbers found;
    for (std::size_t at = 0; at < row.size(); ++at)
        for (std::uint64_t rest = row[at]; rest; rest &= rest - 1) found.push_back(64 * at + __builtin_ctzll(rest));
    return found;
}

inline bool meet(const BitRow& one, const BitRow& other) {
    for (std::size_t at = 0; at < one.size(); ++at)
        if (one[at] & other[at]) return true;
    return false;
}

}  // namespace checker
