// The enumeration for `star`; see docs/certificates.md.
#pragma once

#include "basics.hpp"

namespace checker {

bool has_star(Lines rows, Lines columns, Range<int> concepts, int size, Clock& clock);

}  // namespace checker
