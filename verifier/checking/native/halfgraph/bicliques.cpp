// The lines of one side are tried from the sparsest up, each with only those after it. A line with too few ones among the
// lines in play is in no biclique.
#include <algorithm>

#include "halfgraph/enumeration.hpp"

namespace checker {

namespace {

using Counted = std::vector<std::pair<int, int>>;  // ones, and a line

// Drops the members of one side that have too few ones, and lists the others. Returns how many there are.
COUNTS_BITS int keep_full(const Grid& grid, int side, Both<Set>& members, int least, std::pair<int, int>* kept) {
    int count = 0;
    for (std::size_t at = 0; at < members[side].size(); ++at) {
        for (std::uint64_t rest = members[side][at]; rest; rest &= rest - 1) {
            int i = 64 * at + __builtin_ctzll(rest);
            int ones = count_shared(grid.line(side, i), members[1 - side].data(), grid.words[side]);
            if (ones < least) drop(members[side].data(), i);
            else kept[count++] = {ones, i};
        }
    }
    return count;
}

bool in_grid(const Grid& grid, int side, Both<Set> members, Both<int> wanted, Counted& scratch, Clock& clock) {
    if (wanted[side] == 0) return true;
    int lines = 0;
    for (int before = -1;; before = lines) {
        clock.pass(grid.bits[side].size());
        lines = keep_full(grid, side, members, wanted[1 - side], scratch.data());
        if (lines < wanted[side]) return false;
        if (lines == before) break;
        keep_full(grid, 1 - side, members, wanted[side], scratch.data());
    }
    Counted order(scratch.begin(), scratch.begin() + lines);
    std::sort(order.begin(), order.end());
    --wanted[side];
    for (int i = 0; i + wanted[side] < lines; ++i) {
        drop(members[side].data(), order[i].second);
        Both<Set> rest = members;
        for (int w = 0; w < grid.words[side]; ++w) rest[1 - side][w] &= grid.line(side, order[i].second)[w];
        if (in_grid(grid, side, std::move(rest), wanted, scratch, clock)) return true;
    }
    return false;
}

bool in_whole(const Grid& grid, int side, Both<int> wanted, Clock& clock) {
    Counted scratch(std::max(grid.size(0), grid.size(1)));
    return in_grid(grid, side, {all_of(grid.size(0)), all_of(grid.size(1))}, wanted, scratch, clock);
}

// The first line is chosen in the lists, so that a sparse matrix is never held as bits.
bool in_lists(Matrix& matrix, const Untwinned& all, int side, Both<int> wanted) {
    constexpr int gone = -1;
    Both<Numbers> ones{Numbers(matrix.lines[0].count, gone), Numbers(matrix.lines[1].count, gone)};
    Counted leaving;  // a side, and a line
    auto leave_if = [&](int each, int line, bool condition) {
        if (condition) ones[each][line] = gone, leaving.emplace_back(each, line);
    };
    auto clear_out = [&] {
        while (!leaving.empty()) {
            auto [each, line] = leaving.back();
            leaving.pop_back();
            for (int other : matrix.lines[each][line])
                if (ones[1 - each][other] != gone) leave_if(1 - each, other, --ones[1 - each][other] < wanted[each]);
            matrix.clock.pass(matrix.lines[each][line].size());
        }
    };
    for (int each : {0, 1})
        for (std::size_t i = 0; i < all.lines[each].size(); ++i)
            leave_if(each, all.lines[each][i], (ones[each][all.lines[each][i]] = all.ones[each][i]) < wanted[1 - each]);
    clear_out();
    Numbers order = all.lines[side], shared(ones[side].size());
    std::stable_sort(order.begin(), order.end(), [&](int one, int other) { return ones[side][one] < ones[side][other]; });
    Both<int> rest = wanted;
    --rest[side];
    for (int line : order) {
        if (ones[side][line] == gone) continue;
        Rectangle around;
        Numbers touched;
        for (int across : matrix.lines[side][line]) {
            if (ones[1 - side][across] == gone) continue;
            around[1 - side].push_back(across);
            for (int other : matrix.lines[1 - side][across])
                if (ones[side][other] != gone && other != line && shared[other]++ == 0) touched.push_back(other);
            matrix.clock.pass(matrix.lines[1 - side][across].size());
        }
        for (int other : touched) {
            if (shared[other] >= wanted[1 - side]) around[side].push_back(other);
            shared[other] = 0;
        }
        std::sort(around[side].begin(), around[side].end());
        if (in_whole(matrix.grid(std::move(around)), side, rest, matrix.clock)) return true;
        leave_if(side, line, true);
        clear_out();
    }
    return false;
}

}  // namespace

bool has_biclique(Matrix& matrix, bool label, Both<int> wanted) {
    Rectangle whole = matrix.whole();
    Untwinned all = matrix.without_twins(whole[0], whole[1]);
    int side = all.lines[1].size() <= all.lines[0].size();
    if (label) return in_lists(matrix, all, side, wanted);
    Grid grid = matrix.grid(all.lines);
    for (Set& bits : grid.bits)
        for (std::uint64_t& word : bits) word = ~word;
    return in_whole(grid, side, wanted, matrix.clock);
}

}  // namespace checker
