#include "ldim/frame.hpp"

namespace kernel {

HOT_LOOP static std::int64_t count_columns(const Frame& frame, const Bits& set, const Splits& under, std::size_t limit,
                                           Ids& counts) {
    const int words = frame.words;
    counts.resize(limit);
    int used = words - static_cast<int>(std::count(set.begin(), set.end(), Word{0}));
    if (2 * used > words) {
        for (std::size_t i = 0; i < limit; ++i) counts[i] = count_common(set.data(), frame.column(under[i].column), words);
        return limit * (words + 2);
    }
    Ids places;
    places.reserve(used);
    for (int w = 0; w < words; ++w)
        if (set[w]) places.push_back(w);
    for (std::size_t i = 0; i < limit; ++i) {
        const Word* bits = frame.column(under[i].column);
        int count = 0;
        for (int w : places) count += popcount(set[w] & bits[w]);
        counts[i] = count;
    }
    return limit * (2 * used + 2);
}

std::int64_t Frame::count_under(const Bits& set, const Splits& under, std::size_t limit, Ids& counts) const {
    return count_columns(*this, set, under, limit, counts);
}

}  // namespace kernel
