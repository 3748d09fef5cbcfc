// The rules for `strategy` and `mapped-strategy`. reference/strategy.py is the reference, and says why they are sound.
#pragma once

#include "nodes.hpp"

namespace checker {

void check_strategy(Lines rows, Lines columns, Range<int> concepts, const std::vector<Node>& nodes, std::int64_t upper,
                    int threads, Clock& clock);

}  // namespace checker
