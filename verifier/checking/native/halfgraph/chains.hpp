// Chains of intersections; see `intersections` in docs/certificates.md.
#pragma once

#include "basics.hpp"

namespace checker {

// The steps in the longest chain, or some number above `most` if there are more.
int longest_chain(Lines rows, int points, Range<int> concepts, bool may_end_empty, int most, Clock& clock);

}  // namespace checker
