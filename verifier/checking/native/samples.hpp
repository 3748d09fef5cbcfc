// The search behind `hard-concept` and `hard-subclass`; see docs/certificates.md.
#pragma once

#include "basics.hpp"

namespace checker {

// The first target that `count` points tell from all other rivals, or -1. Each target is one of the rivals.
int first_taught(Lines rows, int points, const Numbers& targets, const Numbers& rivals, int count, Clock& clock);

}  // namespace checker
