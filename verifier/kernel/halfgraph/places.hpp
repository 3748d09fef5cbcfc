// Which lines of a rectangle can stand at which places of the sequence.
#pragma once

#include "halfgraph/sequence.hpp"

namespace kernel {

class Places {
public:
    // Clears from `members` the lines that can stand nowhere. False if a place cannot be filled.
    bool narrow(const Block& block, Sides<Bits>& members, Shape shape, Effort& effort);

    // After `narrow`: the lines that can stand at this end.
    const Word* at(End end) const {
        int side = shape_.side_at(end);
        return &fits_[side][(end == front ? 0 : shape_.count(side) - 1) * words_[side]];
    }

private:
    // For lines of so many words, or of any number if that is 0.
    template <int Words>
    [[gnu::always_inline]] inline std::int64_t revise_with(const Block& block, int side, Bits& members, bool& changed,
                                                           Effort& effort);
    HOT_LOOP std::int64_t revise(const Block& block, int side, Bits& members, bool& changed, Effort& effort);
    HOT_LOOP bool accumulate(int side);

    Shape shape_{0, 0};
    Sides<int> words_;
    // For each side and each of its places, a bitset: the lines that fit that place,
    // that fit it or an earlier one, and that fit it or a later one.
    Sides<Bits> fits_, up_to_, onward_;
    Sides<Ids> earliest_, latest_;
};

}  // namespace kernel
