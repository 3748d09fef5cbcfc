// The choices of a failed search from the ends of a sequence; see `ends` in docs/certificates.md.
#pragma once

#include "halfgraph/rectangle.hpp"

namespace checker {

// `packed` has the numbers of the nodes in order, each list led by its length.
void check_ends(Matrix& matrix, Range<int> packed, Sequence sequence);

}  // namespace checker
