// The record of a failed search; see `ends` in docs/certificates.md. It holds choices only, as the checker derives the
// rectangles.
#pragma once

#include "common/effort.hpp"

namespace kernel {

class Trace {
public:
    static constexpr int none = -1;
    enum Rule { by_cases, by_cases_at_places, by_narrowing, by_enumeration };

    struct Node {
        int length;
        Rule rule;
        int where;               // an end, or the side to enumerate
        std::vector<Ids> cases;  // a child, and then the lines that lead to it
        std::vector<Ids> symmetries;
    };

    // With no bytes nothing is recorded.
    explicit Trace(std::size_t bytes) : max_numbers_(bytes / sizeof(int)) {}

    bool recording() const { return numbers_.size() < max_numbers_; }

    // Children are added before their parents. Returns `none` once the room is used up.
    int add(const Node& node) {
        if (!recording()) return none;
        starts_.push_back(numbers_.size());
        numbers_.insert(numbers_.end(), {node.length, node.rule, node.where});
        for (const std::vector<Ids>* lists : {&node.cases, &node.symmetries}) {
            numbers_.push_back(lists->size());
            for (const Ids& list : *lists) {
                numbers_.push_back(list.size());
                numbers_.insert(numbers_.end(), list.begin(), list.end());
            }
        }
        return static_cast<int>(starts_.size()) - 1;
    }

    // What `root` depends on, renumbered so that it comes first and parents precede children. Each list follows its length.
    Ids below(int root, Effort& effort) const {
        Ids packed, number(root + 1, none);
        std::vector<std::size_t> children;  // their places in `packed`
        for (int id = root, next = 0; id >= 0; --id) {
            if (id != root && number[id] == none) continue;
            number[id] = next++;
            std::size_t at = packed.size() + header, end = id + 1u < starts_.size() ? starts_[id + 1] : numbers_.size();
            packed.insert(packed.end(), numbers_.begin() + starts_[id], numbers_.begin() + end);
            for (int cases = packed[at++]; cases > 0; --cases, at += 1 + packed[at]) {
                children.push_back(at + 1);
                number[packed[at + 1]] = 0;
            }
            effort.pace(cost::call + end - starts_[id]);
        }
        for (std::size_t at : children) packed[at] = number[packed[at]];
        return packed;
    }

private:
    static constexpr std::size_t header = 3;  // the numbers before a node's cases
    std::size_t max_numbers_;
    Ids numbers_;
    std::vector<std::size_t> starts_;
};

}  // namespace kernel
