// The nodes of a strategy, read from one array of numbers; see PackedNodes.
#pragma once

#include "basics.hpp"

namespace checker {

struct Case {
    int point, label, child;
};
struct Pair {
    int point, partner, flip;
};
struct Map {
    int target, like;
    std::vector<Pair> pairs;
};
struct Node {
    int bound;
    std::vector<Case> cases;
    std::vector<Map> maps;
};

// Every number of the result is within its range.
inline std::vector<Node> read_nodes(Range<int> packed, bool with_maps, int rows, int points, Clock& clock) {
    constexpr int bounds = 64;
    auto next = [&] {
        require(packed.size() > 0, "the nodes end early");
        clock.pass(0);
        return *packed.first++;
    };
    auto length = [&] {
        int count = next();
        return below(count, packed.size() + 1, "a length");
    };
    std::vector<Node> nodes;
    while (packed.size() > 0) {
        Node& node = nodes.emplace_back();
        node.bound = below(next(), bounds, "a node's bound");
        node.cases.resize(length());
        for (Case& each : node.cases)
            each = {below(next(), points, "a case's point"), below(next(), 2, "a case's label"), next()};
        node.maps.resize(length());
        require(with_maps || node.maps.empty(), "this kind of strategy has no maps");
        for (Map& map : node.maps) {
            map.target = next();
            map.like = below(next(), rows, "a map's row");
            map.pairs.resize(length());
            for (Pair& pair : map.pairs)
                pair = {below(next(), points, "a pair's point"), below(next(), points, "a pair's point"),
                        below(next(), 2, "a pair's flip")};
        }
    }
    for (const Node& node : nodes) {
        for (const Case& each : node.cases) below(each.child, nodes.size(), "a case's node");
        for (const Map& map : node.maps) below(map.target, nodes.size(), "a map's node");
    }
    return nodes;
}

}  // namespace checker
