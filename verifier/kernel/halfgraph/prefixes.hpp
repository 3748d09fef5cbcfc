// A half-graph search that chooses the lines of one side only.
#pragma once

#include "halfgraph/sequence.hpp"

namespace kernel {

// Looks for a sequence in the whole of `block`, choosing the lines of `side` from `end` inward.
// When effort runs out, `path` says where; passing it back resumes there.
// With `distinct`, the block is square, and no number may serve on both sides.
Answer search_prefixes(const Block& block, Shape shape, int side, End end, bool distinct, Effort& effort, Ids& path,
                       Ids& sequence);

}  // namespace kernel
