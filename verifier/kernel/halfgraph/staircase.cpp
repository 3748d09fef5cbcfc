// The sequence grows at its end. A concept rules out the points that it holds, and a point the concepts that lack it, so the
// best choices are sparse concepts and full points. Each line leaves once, which keeps the work near the number of ones.
#include "halfgraph/staircase.hpp"

namespace kernel {

namespace {

constexpr int none = -1;

}  // namespace

Ids Staircase::longest() {
    Ids one = climb(true), other = climb(false);
    return one.size() >= other.size() ? one : other;
}

// If concepts lead, each point is chosen from the sparsest concept that has any.
Ids Staircase::climb(bool concepts_lead) {
    for (int side : {0, 1}) {
        live_[side].resize(lists(side).size());
        std::iota(live_[side].begin(), live_[side].end(), 0);
        ones_[side].clear();
        for (int line : live_[side]) ones_[side].push_back(lists(side)[line].size());
    }
    Ids sequence;
    int side = !starts_with_concept_;
    for (; !live_[side].empty(); side = !side) {
        int line = sparsest_concept(side);
        if (side == 1) {
            Span all{live_[1].data(), live_[1].data() + live_[1].size()};
            line = fullest_point(concepts_lead && line != none ? lists(0)[line] : all);
        }
        sequence.push_back(line);
        take(side, line);
    }
    bool last_is_concept = side == 1;
    if (last_is_concept != ends_with_concept_ && !sequence.empty()) sequence.pop_back();
    return sequence;
}

int Staircase::sparsest_concept(int least_ones) const {
    int best = none;
    for (int row : live_[0])
        if (ones_[0][row] >= least_ones && (best == none || ones_[0][row] < ones_[0][best])) best = row;
    return best;
}

int Staircase::fullest_point(Span among) const {
    return *std::max_element(among.begin(), among.end(), [&](int a, int b) { return ones_[1][a] < ones_[1][b]; });
}

// The line itself leaves with the next one taken, which it does not fit after.
void Staircase::take(int side, int line) {
    Span ones = lists(side)[line];
    const int* next_one = ones.begin();
    Ids kept;
    for (int other : live_[!side]) {
        while (next_one != ones.end() && *next_one < other) ++next_one;
        bool entry = next_one != ones.end() && *next_one == other;
        if (entry == (side == 1)) {
            kept.push_back(other);
            continue;
        }
        ones_[!side][other] = none;
        for (int crossing : lists(!side)[other]) --ones_[side][crossing];
        effort.pace(cost::entry * lists(!side)[other].size());
    }
    effort.pace(cost::search * (live_[0].size() + live_[1].size()) + ones.size());
    live_[!side] = std::move(kept);
}

}  // namespace kernel
