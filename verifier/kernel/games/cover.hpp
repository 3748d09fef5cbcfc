// A bound on membership queries. If each query gets the answer of the majority, it rules out only the other side,
// and all concepts but one must be ruled out.
#pragma once

#include "games/board.hpp"

namespace kernel {

// True if no `count` such sides hold all the concepts but one. It gives up, with false, where the checker would be slow.
bool cannot_cover(const Board& board, const State& state, const Ids& questions, int count, Effort& effort);

}  // namespace kernel
