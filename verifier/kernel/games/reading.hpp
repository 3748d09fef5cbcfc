// What the search has found, in the form that a certificate has.
#pragma once

#include <array>

#include "games/search.hpp"

namespace kernel {

// Two sides of one question, and the node below each, or -1. A node comes after those below it.
using TreeNode = std::array<int, 4>;
std::vector<TreeNode> tree_of(GameSearch& search);

// A limit, and the concepts of a space and of its renamed copies. Concept h with e errors left is h + e * height.
using Entry = std::pair<Dyadic, std::vector<Ids>>;
// The spaces that hold the whole class to `limit`, small ones first. None if they would take over `most_numbers`.
std::optional<std::vector<Entry>> entries_for(GameSearch& search, const Dyadic& limit, std::size_t most_numbers);

}  // namespace kernel
