// Which lines can stand at which places of a sequence; see `ends` in docs/certificates.md.
#pragma once

#include <optional>

#include "halfgraph/rectangle.hpp"

namespace checker {

// A line can stand from one place of its side to another, and nowhere if the first is the later.
struct Span {
    int earliest, latest;
};
using Spans = Both<std::vector<Span>>;

// Nothing, if the places cannot be filled.
std::optional<Spans> places_of(const Grid& grid, Sequence sequence, Clock& clock);

}  // namespace checker
