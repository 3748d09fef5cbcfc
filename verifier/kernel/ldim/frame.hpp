// A dense copy of some rows, on the points that split them well. Subsets of it are bitsets.
#pragma once

#include <algorithm>

#include "common/bits.hpp"

namespace kernel {

struct Split {
    int point;
    int column;  // its place in a frame
    int ones, smaller;

    bool smaller_label() const { return ones == smaller; }
    // The order in which points are tried. It depends on the set of rows alone.
    bool operator<(const Split& other) const { return smaller != other.smaller ? smaller > other.smaller : point < other.point; }
};
using Splits = std::vector<Split>;

// How many of these sorted splits have `need` rows on each side.
inline std::size_t reaching(const Splits& splits, int need) {
    auto reaches = [need](const Split& split) { return split.smaller >= need; };
    return std::partition_point(splits.begin(), splits.end(), reaches) - splits.begin();
}

struct Frame {
    Ids rows;
    Splits splits;  // sorted. Sides only shrink, so no subset does better on a point
    int floor;      // points with a smaller side below this are left out
    int words;
    Bits ones;  // a spare column, then one for each split

    const Word* column(int i) const { return &ones[static_cast<std::size_t>(i + 1) * words]; }

    HOT_LOOP int count(const Bits& set, int i) const { return count_common(set.data(), column(i), words); }
    HOT_LOOP int count(const Bits& set) const { return count_common(set.data(), set.data(), words); }

    // The ones of `set` under each of the first `limit` splits. Returns the work done.
    std::int64_t count_under(const Bits& set, const Splits& under, std::size_t limit, Ids& counts) const;
};

}  // namespace kernel
