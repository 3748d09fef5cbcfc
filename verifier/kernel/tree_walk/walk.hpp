// Simulated annealing on the leaves of a shattered tree, for rows that keep limits on half-graphs and shattered sets.
//
// Every step keeps the tree: a leaf's entries on its path stay as they are, and two sibling leaves stay different. So it
// only has to bring the cost of the windows to 0. Cooling alone tends to leave a cost of 1. So once it is cold, the windows
// with a cost gain weight, which drives the fault elsewhere until it vanishes. It finds examples, and rules out nothing.
#pragma once

#include <optional>
#include <random>

#include "tree_walk/windows.hpp"

namespace kernel {

struct Schedule {
    std::int64_t steps, cooling_steps;
    double hottest, coldest;
    int steps_per_weighing, weighings_per_relaxing;
};

class TreeWalk {
public:
    TreeWalk(int points, int depth, std::vector<Forbidden> limits, Word seed)
        : points_(points), depth_(depth), limits_(std::move(limits)), random_(seed) {}

    void prepare() {}
    // One run from a random tree. The rows are masks.
    std::optional<std::vector<unsigned>> run(const Schedule& schedule);

    std::int64_t least_cost = 0;
    Effort effort;

private:
    int draw(int count) { return static_cast<int>(random_() % count); }
    int leaves() const { return 1 << depth_; }
    int draw_node(int height) { return (leaves() >> height) + draw(leaves() >> height); }
    unsigned points_above(int node) const;
    void plant();
    void flip(int row, int point);
    void flip_entries(int count, double allowed);
    void exchange_points(double allowed);
    bool regrow(int node, int height);

    int points_, depth_;
    std::vector<Forbidden> limits_;
    std::mt19937_64 random_;
    std::vector<unsigned> rows_;
    Ids point_at_, row_at_;  // of each node in heap order, and of each leaf
    std::optional<Windows> windows_;
};

}  // namespace kernel
