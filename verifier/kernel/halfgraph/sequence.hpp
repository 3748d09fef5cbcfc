// A half-graph, in any convention, is a sequence of concepts and points in turn, in which
// a concept holds exactly the points that come before it.
#pragma once

#include "halfgraph/rectangle.hpp"

namespace kernel {

enum End { front = 0, back = 1 };

struct Shape {
    int first;  // the side of the first element
    int length;

    int side_at(End end) const { return end == front ? first : first ^ (length % 2 == 0); }
    int count(int side) const { return (length + (side == first)) / 2; }
    Shape without(End end) const { return {end == front ? !first : first, length - 1}; }

    // The entry that the element at this end has with every element of the other side.
    bool label_at(End end) const { return (side_at(end) == 1) == (end == front); }
};

// The elements of one side hold lo, lo + 1, ... ones on the other side's, and zeros on the
// rest. Each needs its own line with that many ones and zeros. The fewest ones go first.
inline bool staircase_fits(const Distinct& rectangle, Shape shape) {
    for (int side : {0, 1})
        if (rectangle.size(side) < shape.count(side)) return false;
    for (int side : {0, 1}) {
        int others = shape.count(!side), late = side != shape.first;
        int ones = side == 0 ? late : others - late - shape.count(side) + 1;
        int last = ones + shape.count(side), across = rectangle.size(!side);
        static thread_local Ids lines_with;
        lines_with.assign(across + 1, 0);
        for (int count : rectangle.ones[side]) ++lines_with[count];
        for (int count = 0; count <= across && ones < last; ++count)
            if (across - count >= others - ones) ones = std::max(ones, std::min(ones + lines_with[count], count + 1));
        if (ones < last) return false;
    }
    return true;
}

// The lines that could stand at an end, with how many lines of the other side each leaves.
struct Choice {
    int line, leaves;
};

inline std::vector<Choice> choices_at(End end, const Distinct& rectangle, Shape shape, Effort& effort) {
    int side = shape.side_at(end), across = rectangle.size(!side);
    std::vector<Choice> choices;
    choices.reserve(rectangle.size(side));
    for (int i = 0; i < rectangle.size(side); ++i) {
        int leaves = shape.label_at(end) ? rectangle.ones[side][i] : across - rectangle.ones[side][i];
        if (leaves >= shape.count(!side)) choices.push_back({rectangle.lines[side][i], leaves});
    }
    effort.sort(choices.begin(), choices.end(),
                [](Choice a, Choice b) { return a.leaves != b.leaves ? a.leaves > b.leaves : a.line < b.line; });
    return choices;
}

}  // namespace kernel
