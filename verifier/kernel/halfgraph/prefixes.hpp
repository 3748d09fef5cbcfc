// A half-graph search that chooses the lines of one side only.
#pragma once

#include "halfgraph/sequence.hpp"

namespace kernel {

// Looks for a sequence in the whole of `block`, choosing the lines of `side` from `end` inward.
// When effort runs out, `path` says where; passing it back resumes there.
Answer search_prefixes(const Block& block, Shape shape, int side, End end, Effort& effort, Ids& path, Ids& sequence);

}  // namespace kernel
