// Extends a shattered set by candidates, each time from those before the last one chosen.
//
// Symmetry: the candidates of an orbit stand side by side. A set can be moved so that it has the last point of the last orbit
// that it meets, so only these are tried. The members that fix that point are symmetries of what remains to be found.
#pragma once

#include "vc/cells.hpp"
#include "vc/group.hpp"

namespace kernel {

class Extension {
public:
    Extension(int size, Effort& effort) : levels_(size), effort_(effort) {}

    // Takes the candidate at `position`, and then `remaining - 1` of those before it.
    Answer choose(const Cells& cells, const Group& group, int position, int remaining) {
        if (remaining > 1) {
            Cells& next = levels_[remaining - 1];
            next.cut(cells, position, 1 << (remaining - 2), remaining - 1, effort_);
            if (next.candidates.empty()) return Answer::no;
            if (effort_.exhausted()) return Answer::unknown;
            Answer answer = remaining == 2 ? choose(next, {}, 0, 1)
                                           : extend(next, group.fixing(cells.candidates[position], effort_), remaining - 1);
            if (answer != Answer::yes) return answer;
        }
        chosen.push_back(cells.candidates[position]);
        return Answer::yes;
    }

    Ids chosen;

private:
    // A compact copy serves this many times the candidates that it is first made for.
    static constexpr double reach_of_copy = 1.25;

    Answer extend(Cells& cells, const Group& group, int remaining) {
        Ids ends = group.gather_orbits(cells.candidates, effort_);
        Cells copy;
        std::int64_t last_cost = 0;
        for (auto end = std::lower_bound(ends.begin(), ends.end(), remaining); end != ends.end(); ++end) {
            if (*end > static_cast<int>(copy.candidates.size()) && last_cost > cost::node) {
                // A copy is made if the branches that it would serve are likely to cost more than it does.
                auto stop = std::upper_bound(end, ends.end(), *end * reach_of_copy);
                if (last_cost * (stop - end) > cells.cost_of_compacting(stop[-1])) copy = cells.compacted(stop[-1], effort_);
            }
            std::int64_t before = effort_.spent();
            Answer answer = choose(*end <= static_cast<int>(copy.candidates.size()) ? copy : cells, group, *end - 1, remaining);
            if (answer != Answer::no) return answer;
            if (effort_.exhausted()) return Answer::unknown;
            last_cost = effort_.spent() - before;
        }
        return Answer::no;
    }

    std::vector<Cells> levels_;  // by the number of points still to choose
    Effort& effort_;
};

}  // namespace kernel
