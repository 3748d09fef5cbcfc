// The enumerations for `vc`; see docs/certificates.md.
#pragma once

#include <array>

#include "basics.hpp"

namespace checker {

using Symmetry = std::vector<std::array<int, 3>>;  // x, y and flip, each in range; the x differ, and are also the y

// Whether some `size` points are shattered, for a size from 1 to 30. It rejects a symmetry that is none.
bool shatters(Lines rows, Lines columns, Range<int> concepts, int size, const std::vector<Symmetry>& symmetries, Clock& clock);

}  // namespace checker
