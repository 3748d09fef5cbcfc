// The symmetries of a rectangle without twins. They permute its points and its concepts, and flip nothing: a flipped column
// would break a half-graph. They send sequences to sequences, so one line of each orbit is enough to try at an end.
#pragma once

#include "halfgraph/rectangle.hpp"

namespace kernel {

struct Orbits {
    std::vector<Ids> symmetries;  // the image of each point of the rectangle, as the matrix numbers it
    Ids orbit;                    // for each line of one side of the block, a number that its orbit shares

    // Stops looking once it has spent `budget`.
    Orbits(const Block& block, const Sides<Bits>& members, const Distinct& rectangle, int side, std::int64_t budget,
           Effort& effort);

    // About what it costs to see that there are none.
    static std::int64_t least_cost(const Distinct& rectangle);
};

}  // namespace kernel
