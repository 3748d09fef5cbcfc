// Local search for a regular partition of a graph, from any partition with the right number of parts.
//
// Each vertex must nearly agree on each part, and the opinions of each part's vertices must nearly agree on each part.
// A condition costs its weight for every vertex by which its minority passes the budget. The search exchanges or moves
// vertices to lower the cost, and raises the weights of the conditions that go on failing, which ends local minima.
#pragma once

#include <random>

#include "common/matrix.hpp"

namespace kernel {

class PartitionRepair {
public:
    // The matrix is symmetric. `budgets` has the largest minority for each size, from 0 to all vertices.
    PartitionRepair(std::shared_ptr<Matrix> graph, Ids budgets) : graph_(std::move(graph)), budgets_(std::move(budgets)) {}

    void prepare() {}

    // Changes the part of each vertex, and gives the least excess that it saw. That is 0 if the partition is now regular.
    // Moves may empty a part, unless they keep the sizes.
    std::int64_t repair(Ids& part_of, int parts, bool keep_sizes, unsigned seed);

    Effort effort;

private:
    // The conditions of one kind on one part: for each judge, a count that must be near 0 or near the whole.
    struct Conditions {
        Ids count, weight;
    };
    struct Part {
        Ids members;
        Conditions vertices;        // how many members each vertex is joined to
        Conditions parts;           // how many members are joined to most of each part
        std::vector<char> opinion;  // whether each vertex is joined to most members
        int size() const { return static_cast<int>(members.size()); }
    };
    struct Failure {
        int part, judge;
        bool by_vertex;
    };

    void start(const Ids& part_of, int parts);
    std::int64_t reweigh();
    void step(bool keep_sizes);
    void flip();
    int culprit(const Failure& failure);
    std::int64_t exchange_change(int u, int v);
    std::int64_t move_change(int u, int to);
    std::int64_t pair_cost(int a, int b);
    void apply(int u, int to, int v);
    void transfer(int u, int to);
    void update_opinion(int vertex, int part);
    int below(int bound) { return static_cast<int>(std::uint64_t{random_()} * bound >> 32); }
    int vertices() const { return graph_->rows.size(); }

    std::shared_ptr<Matrix> graph_;
    Ids budgets_, part_of_, place_, shift_;
    std::vector<Part> parts_;
    std::vector<Failure> failures_;
    std::int64_t cost_ = 0;
    int rounds_ = 0;
    std::mt19937 random_;
};

}  // namespace kernel
