// A sample has a point of difference from each rival. The points of the nearest rival are tried in turn, and one that has
// failed is barred from then on.
#include "samples.hpp"

#include <algorithm>

#include "bit_rows.hpp"

namespace checker {

namespace {

using Rivals = std::vector<const BitRow*>;

COUNTS_BITS int distance(const BitRow& one, const BitRow& other, const BitRow& open) noexcept {
    int count = 0;
    for (std::size_t at = 0; at < open.size(); ++at) count += __builtin_popcountll((one[at] ^ other[at]) & open[at]);
    return count;
}

bool can_tell_by_one(const BitRow& target, const Rivals& rivals, const BitRow& open) {
    for (std::size_t at = 0; at < open.size(); ++at) {
        std::uint64_t common = open[at];
        for (auto rival = rivals.begin(); common && rival != rivals.end(); ++rival) common &= (**rival)[at] ^ target[at];
        if (common) return true;
    }
    return false;
}

bool can_tell(const BitRow& target, const Rivals& rivals, BitRow open, int count, Clock& clock) {
    if (rivals.empty() || count == 0) return rivals.empty();
    clock.pass(rivals.size() * (open.size() + 16));
    if (count == 1) return can_tell_by_one(target, rivals, open);
    std::vector<std::pair<int, int>> nearest_first;
    for (std::size_t i = 0; i < rivals.size(); ++i) nearest_first.emplace_back(distance(target, *rivals[i], open), i);
    std::sort(nearest_first.begin(), nearest_first.end());

    // Rivals with no point of difference in common need a point each.
    BitRow unused = open, choices = open;
    int apart = 0;
    for (auto [far, i] : nearest_first) {
        if (distance(target, *rivals[i], unused) < far) continue;
        if (++apart > count) return false;
        for (std::size_t at = 0; at < open.size(); ++at) unused[at] &= ~(target[at] ^ (*rivals[i])[at]);
    }
    for (std::size_t at = 0; at < open.size(); ++at) choices[at] &= target[at] ^ (*rivals[nearest_first[0].second])[at];
    for (int x : bits_on(choices)) {
        Rivals left;
        for (const BitRow* rival : rivals)
            if (is_on(*rival, x) == is_on(target, x)) left.push_back(rival);
        clock.pass(rivals.size());
        if (can_tell(target, left, open, count - 1, clock)) return true;
        toggle(open, x);
    }
    return false;
}

}  // namespace

int first_taught(Lines rows, int points, const Numbers& targets, const Numbers& rivals, int count, Clock& clock) {
    std::vector<BitRow> held(rows.count);
    for (int row : rivals) {
        held[row] = no_bits(points);
        for (int x : rows[row]) toggle(held[row], x);
        clock.pass(rows[row].size() + held[row].size());
    }
    for (int target : targets) {
        Rivals others;
        for (int row : rivals)
            if (row != target) others.push_back(&held[row]);
        clock.pass(rivals.size());
        if (can_tell(held[target], others, BitRow(held[target].size(), ~std::uint64_t{0}), count, clock)) return target;
    }
    return -1;
}

}  // namespace checker
