// Searches that the checker makes itself; see `enumeration` and `biclique` in docs/certificates.md.
#pragma once

#include "halfgraph/rectangle.hpp"

namespace checker {

// Tries all lists of lines of `side`. With `distinct`, the grid is square, and no number may serve on both sides.
bool has_sequence(const Grid& grid, Sequence sequence, int side, bool distinct, Clock& clock);

// Whether so many distinct concepts and distinct points all have the label with each other.
bool has_biclique(Matrix& matrix, bool label, Both<int> wanted);

}  // namespace checker
