// The record of a failed search: a DAG whose nodes are lists of integers.
#pragma once

#include <algorithm>

#include "common/effort.hpp"

namespace kernel {

class Refutation {
public:
    static constexpr int none = -1;

    struct Case {
        int choice, child;
    };
    struct Node {
        Ids claim;
        std::vector<Case> cases;
    };

    // With no bytes nothing is recorded.
    explicit Refutation(std::size_t bytes) : room_(static_cast<std::int64_t>(bytes)) {}

    bool recording() const { return room_ > 0; }

    // Children are added before their parents. Returns `none` once the room is used up.
    int add(Node node) {
        room_ -= overhead_per_node + node.claim.size() * sizeof(int) + node.cases.size() * sizeof(Case);
        if (!recording()) return none;
        nodes_.push_back(std::move(node));
        return static_cast<int>(nodes_.size()) - 1;
    }

    // What `root` depends on, renumbered so that it comes first and parents precede children.
    std::vector<Node> below(int root, Effort& effort) const {
        if (root == none) return {};
        Ids number(root + 1, none);
        number[root] = 0;
        std::vector<Node> kept;
        for (int id = root; id >= 0; --id) {
            if (number[id] == none) continue;
            number[id] = static_cast<int>(kept.size());
            kept.push_back(nodes_[id]);
            effort.pace(cost::call + nodes_[id].claim.size() + nodes_[id].cases.size());
            for (const Case& entry : nodes_[id].cases) number[entry.child] = 0;
        }
        for (Node& node : kept)
            for (Case& entry : node.cases) entry.child = number[entry.child];
        return kept;
    }

private:
    static constexpr std::size_t overhead_per_node = 96;
    std::int64_t room_;
    std::vector<Node> nodes_;
};

}  // namespace kernel
