#include "ldim/strategy.hpp"

namespace kernel {

int Strategy::add(Node node) {
    std::size_t bytes = sizeof(Node) + node.cases.capacity() * sizeof(Case);
    for (const Mapping& map : node.maps) bytes += sizeof(Mapping) + map.pairs.capacity() * sizeof(Pair);
    if (!reserve(bytes)) return none;
    std::lock_guard held(mutex_);
    nodes_.push_back(std::move(node));
    return static_cast<int>(nodes_.size()) - 1;
}

Strategy::Packed Strategy::below(int root, Effort& effort) const {
    if (root == none) return {};
    Ids number(root + 1, none), kept;
    number[root] = 0;
    for (int id = root; id >= 0; --id) {
        if (number[id] == none) continue;
        number[id] = kept.size();
        kept.push_back(id);
        for (Case each : nodes_[id].cases) number[each.child] = 0;
        for (const Mapping& map : nodes_[id].maps)
            if (map.target != itself) number[map.target] = 0;
        effort.pace(cost::call + nodes_[id].cases.size());
    }
    Packed packed;
    auto write = [&](auto... values) { (packed.numbers.push_back(static_cast<int>(values)), ...); };
    for (int id : kept) {
        const Node& node = nodes_[id];
        std::size_t before = packed.numbers.size();
        write(node.bound, node.cases.size());
        for (Case each : node.cases) write(each.point, each.label, number[each.child]);
        write(node.maps.size());
        for (const Mapping& map : node.maps) {
            write(number[map.target == itself ? id : map.target], map.like, map.pairs.size());
            for (Pair pair : map.pairs) write(pair.point, pair.partner, pair.flip);
            packed.has_maps = true;
        }
        effort.pace(cost::search * (packed.numbers.size() - before));
    }
    return packed;
}

}  // namespace kernel
