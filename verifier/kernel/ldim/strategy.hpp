// The record of a failed Ldim search, as docs/certificates.md has it under `mapped-strategy`.
#pragma once

#include <deque>
#include <mutex>

#include "symmetry/finder.hpp"

namespace kernel {

class Strategy {
public:
    static constexpr int none = -1, itself = -2;

    struct Case {
        int point = none, label = 0, child = none;
    };
    struct Mapping {
        int target;  // a node, or `itself`
        int like;    // a row of the target
        Map pairs;
    };
    struct Node {
        int bound;
        std::vector<Case> cases;
        std::vector<Mapping> maps;
    };

    // With no bytes nothing is recorded.
    explicit Strategy(std::size_t bytes) : room_(static_cast<std::int64_t>(bytes)) {}

    // Takes room, and returns whether there was any.
    bool reserve(std::size_t bytes) { return room_.load(std::memory_order_relaxed) > 0 && (room_ -= bytes) > 0; }

    // Children are added before their parents. Returns `none` once the room is used up.
    int add(Node node);

    // What `root` depends on, with parents before children, as the numbers of a PackedNodes.
    struct Packed {
        Ids numbers;
        bool has_maps = false;
    };
    Packed below(int root, Effort& effort) const;

private:
    std::atomic<std::int64_t> room_;
    std::mutex mutex_;
    std::deque<Node> nodes_;
};

}  // namespace kernel
