// A quick look for a tree among the heaviest rows and points of a large sparse space.
//
// A tree on some of the rows and points is a tree on all of them. Finding none says nothing.
#pragma once

#include "common/packed.hpp"

namespace kernel {

// The tree in preorder, or nothing. It depends on the space and the depth alone, so it can be found again.
Ids tree_in_sample(const PackedRows& packed, const Ids& space, int depth, Effort& effort);

}  // namespace kernel
