// The conditions on a regular partition; see docs/regularity.md.
#pragma once

#include "basics.hpp"

namespace checker {

// How many of the first parts are good, and have the opinions of them that `dense_to` states. The parts must be a partition
// of the vertices. A part's budget is the largest minority that it may have.
int regular_parts(Lines columns, const std::vector<Numbers>& parts, const Numbers& budgets,
                  const std::function<Numbers(int)>& dense_to, Clock& clock);

}  // namespace checker
