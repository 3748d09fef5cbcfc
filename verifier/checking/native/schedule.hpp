// Shares the nodes of a strategy between threads.
#pragma once

#include "basics.hpp"

namespace checker {

// For each node, the later nodes that it leads to. Some arrow leads to every node but the first.
struct Arrows {
    std::vector<std::int64_t> starts{0};
    Numbers heads;
};

using Visit = std::function<void(int)>;

// Visits each node once, after all that lead to it. Every thread makes its own visitor, and only the caller's gets `clock`.
// If nodes are rejected, the complaint is that of the first, on any number of threads.
void visit_in_order(const Arrows& arrows, int threads, Clock& clock, const std::function<Visit(Clock&)>& make_visitor);

}  // namespace checker
