// A line at some place has one label with all the earlier places of the other side, and
// the opposite label with all the later ones. So for each earlier place it must have that
// label with a line that fits there, and with t lines among those that fit the first t
// places; likewise from the back. That leaves each line an interval of places, and shorter
// intervals on one side shorten those on the other, until nothing changes.
#include "halfgraph/places.hpp"

namespace kernel {

namespace {

// How many places in a row, from one end, the line can have this label with.
template <int Words>
inline int reach(const Word* line, Word flip, const Word* fits, const Word* so_far, int step, int words, int most) {
    if (Words) words = Words;
    for (int t = 0; t < most; ++t, fits += step, so_far += step) {
        Word any = 0;
        int count = 0;
        for (int w = 0; w < words; ++w) {
            any |= (line[w] ^ flip) & fits[w];
            count += popcount((line[w] ^ flip) & so_far[w]);
        }
        if (!any || count <= t) return t;
    }
    return most;
}

}  // namespace

template <int Words>
inline std::int64_t Places::revise_with(const Block& block, int side, Bits& members, bool& changed, Effort& effort) {
    int other = !side, words = words_[other], others = shape_.count(other), late = side != shape_.first;
    int last = (others - 1) * words;
    std::int64_t work = 0;
    for (std::size_t w = 0; w < members.size(); ++w) {
        for (Word rest = members[w]; rest; rest &= rest - 1) {
            int i = w * 64 + __builtin_ctzll(rest);
            int &earliest = earliest_[side][i], &latest = latest_[side][i];
            const Word* line = block.line(side, i);
            int before =
                reach<Words>(line, flip_for(side == 0), &fits_[other][0], &up_to_[other][0], words, words, latest + late);
            int after = reach<Words>(line, flip_for(side == 1), &fits_[other][last], &onward_[other][last], -words, words,
                                     others - late - earliest);
            int line_work = (before + after + 4) * words;
            work += line_work;
            if (effort.stops_after(line_work)) return work;
            int low = others - late - after, high = before - late;
            if (low == earliest && high == latest) continue;
            changed = true;
            for (; earliest < low && earliest <= latest; ++earliest) clear_bit(&fits_[side][earliest * words_[side]], i);
            for (; latest > high && earliest <= latest; --latest) clear_bit(&fits_[side][latest * words_[side]], i);
            if (earliest > latest) clear_bit(members.data(), i);
        }
    }
    return work;
}

HOT_LOOP std::int64_t Places::revise(const Block& block, int side, Bits& members, bool& changed, Effort& effort) {
    if (words_[!side] == 1) return revise_with<1>(block, side, members, changed, effort);
    if (words_[!side] == 2) return revise_with<2>(block, side, members, changed, effort);
    return revise_with<0>(block, side, members, changed, effort);
}

HOT_LOOP bool Places::accumulate(int side) {
    int words = words_[side], places = shape_.count(side);
    up_to_[side] = onward_[side] = fits_[side];
    for (int t = 0; t < places; ++t) {
        Word* ahead = &up_to_[side][t * words];
        Word* behind = &onward_[side][(places - 1 - t) * words];
        int here = count_common(ahead, ahead, words);
        for (int w = 0; t > 0 && w < words; ++w) ahead[w] |= ahead[w - words], behind[w] |= behind[w + words];
        if (!here || count_common(ahead, ahead, words) <= t || count_common(behind, behind, words) <= t) return false;
    }
    return true;
}

bool Places::narrow(const Block& block, Sides<Bits>& members, Shape shape, Effort& effort) {
    shape_ = shape;
    for (int side : {0, 1}) {
        words_[side] = members[side].size();
        fits_[side].clear();
        for (int t = 0; t < shape.count(side); ++t)
            fits_[side].insert(fits_[side].end(), members[side].begin(), members[side].end());
        earliest_[side].assign(block.ids[side].size(), 0);
        latest_[side].assign(block.ids[side].size(), shape.count(side) - 1);
        if (!accumulate(side)) return false;
    }
    for (int round = 0, side = words_[1] < words_[0];; ++round, side = !side) {
        bool changed = false;
        effort.spend(revise(block, side, members[side], changed, effort));
        if (!changed && round > 0) return true;
        if (!accumulate(side)) return false;
    }
}

}  // namespace kernel
