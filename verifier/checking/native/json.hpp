// The rules that read untrusted JSON, as Python objects.
#pragma once

#include <nanobind/nanobind.h>

#include "basics.hpp"

namespace checker {

// The depth of a shattered tree.
int tree_depth(Lines rows, int points, nanobind::handle tree, Clock& clock);

// The items of a list. What is no valid number becomes -1, and so does what is no list.
Numbers numbers_in(nanobind::handle value);

// The nodes of a strategy as one array. What is no valid number becomes -1, which `read_nodes` rejects by name.
Numbers pack(nanobind::handle nodes, bool with_maps, Clock& clock);

// The same for the nodes of `ends`.
Numbers pack_ends(nanobind::handle nodes, Clock& clock);

}  // namespace checker
