// Tries all sets of some columns, as reference/vc.py does, on bits.
#pragma once

#include "orbits.hpp"

namespace checker {

using Column = std::vector<std::uint64_t>;

// Whether `size` of the columns are shattered by the rows, with the last column among them if `with_last`.
// The moves permute the columns, and send shattered sets to shattered sets.
bool some_shattered(const std::vector<Column>& columns, int rows, int size, bool with_last, const Permutations& moves,
                    Clock& clock);

}  // namespace checker
