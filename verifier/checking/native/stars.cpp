// A ray is a point together with the centre's label there. Rays are added one at a time.
//
// Group 0 has the rows that agree with all rays so far: the centre is among them, and so is the neighbour for each ray to
// come. Each ray so far has a group too, of the rows that agree with all but it. Its neighbour is among those.
#include "stars.hpp"

#include <algorithm>
#include <set>

#include "bit_rows.hpp"

namespace checker {

namespace {

using Group = std::vector<const BitRow*>;  // each row as the rays that it agrees with

// A star has no constant column, and no two that are equal or opposite.
std::vector<BitRow> rows_as_rays(Lines rows, Lines columns, Range<int> concepts, Clock& clock) {
    std::set<BitRow> seen{no_bits(rows.count)};
    Numbers kept(columns.count, -1);
    int width = 0;
    for (int x = 0; x < columns.count; ++x) {
        BitRow column = no_bits(rows.count);
        for (int row : columns[x]) toggle(column, row);
        if (is_on(column, 0))
            for (int row = 0; row < rows.count; ++row) toggle(column, row);
        clock.pass(columns[x].size() + 16 * column.size());
        if (seen.insert(std::move(column)).second) kept[x] = width++;
    }
    BitRow zeros = no_bits(2 * width);
    for (int x = 0; x < width; ++x) toggle(zeros, 2 * x);
    std::vector<BitRow> found;
    for (int row : concepts) {
        BitRow& rays = found.emplace_back(zeros);
        for (int x : rows[row])
            if (kept[x] >= 0) toggle(rays, 2 * kept[x]), toggle(rays, 2 * kept[x] + 1);
        clock.pass(rows[row].size() + rays.size());
    }
    return found;
}

// The group must have a row that agrees with all `more` rays to come. Group 0 must also have, for each of them, a row that
// agrees with just the others. This drops the rows that can be neither, and sets `usable` to the rays that such rows allow.
COUNTS_BITS void sift(Group& group, bool has_centre, const BitRow& open, int more, BitRow& usable, BitRow& opposed) noexcept {
    std::fill(usable.begin(), usable.end(), 0);
    std::fill(opposed.begin(), opposed.end(), 0);
    auto end = group.begin();
    for (const BitRow* row : group) {
        int agreed = 0;
        for (std::size_t at = 0; at < open.size(); ++at) agreed += __builtin_popcountll((*row)[at] & open[at]);
        if (agreed + has_centre < more) continue;
        *end++ = row;
        if (agreed >= more)
            for (std::size_t at = 0; at < open.size(); ++at) usable[at] |= (*row)[at];
        if (has_centre)
            for (std::size_t at = 0; at < open.size(); ++at) opposed[at] |= ~(*row)[at];
    }
    group.erase(end, group.end());
    for (std::size_t at = 0; at < open.size(); ++at) usable[at] &= has_centre ? open[at] & opposed[at] : open[at];
}

// The open rays that can be in one star with this ray.
BitRow companions(const std::vector<Group>& groups, const BitRow& open, int ray, Clock& clock) {
    BitRow found = open;
    std::int64_t steps = 0;
    for (std::size_t at = 0; at < open.size(); ++at) {
        std::uint64_t both = 0, this_alone = 0, other_alone = 0;
        for (const BitRow* row : groups[0]) {
            std::uint64_t agrees = -std::uint64_t{is_on(*row, ray)}, word = (*row)[at];
            both |= agrees & word, this_alone |= agrees & ~word, other_alone |= ~agrees & word;
        }
        found[at] &= both & this_alone & other_alone;
        steps += groups[0].size();
        for (auto group = groups.begin() + 1; group != groups.end() && found[at]; ++group) {
            both = 0;
            for (const BitRow* row : *group) both |= -std::uint64_t{is_on(*row, ray)} & (*row)[at];
            found[at] &= both;
            steps += group->size();
        }
    }
    clock.pass(steps);
    return found;
}

bool can_grow(std::vector<Group> groups, BitRow open, int more, Clock& clock) {
    if (more == 0) return true;
    BitRow usable = open, scratch = open;
    for (std::size_t i = 0, unchanged = 0; unchanged < groups.size(); i = (i + 1) % groups.size()) {
        clock.pass(groups[i].size() * open.size());
        sift(groups[i], i == 0, open, more, usable, scratch);
        if (static_cast<int>(groups[i].size()) < (i == 0 ? more + 1 : 1)) return false;
        unchanged = usable == open ? unchanged + 1 : 0;
        open.swap(usable);
    }
    std::vector<std::pair<int, int>> commonest_first;
    for (int ray : bits_on(open)) {
        auto opposes = [ray](const BitRow* row) { return !is_on(*row, ray); };
        commonest_first.emplace_back(std::count_if(groups[0].begin(), groups[0].end(), opposes), ray);
        clock.pass(groups[0].size());
    }
    std::sort(commonest_first.begin(), commonest_first.end());

    // No two rays in a bin are companions, so a star has one from each at most, and needs a ray that is in no bin.
    std::vector<BitRow> bins(more - 1, BitRow(open.size()));
    std::vector<std::pair<int, BitRow>> left_over;
    for (auto [_, ray] : commonest_first) {
        BitRow its = companions(groups, open, ray, clock);
        auto bin = std::find_if(bins.begin(), bins.end(), [&](const BitRow& each) { return !meet(each, its); });
        clock.pass(bins.size() * open.size());
        if (bin != bins.end()) toggle(*bin, ray);
        else left_over.emplace_back(ray, std::move(its));
    }
    for (; !left_over.empty(); left_over.pop_back()) {
        auto& [ray, its] = left_over.back();
        std::vector<Group> next(groups.size() + 1);
        for (std::size_t i = 0; i < groups.size(); ++i) {
            next[i].reserve(groups[i].size());
            for (const BitRow* row : groups[i]) {
                if (is_on(*row, ray)) next[i].push_back(row);
                else if (i == 0) next.back().push_back(row);
            }
        }
        for (std::size_t at = 0; at < open.size(); ++at) its[at] &= open[at];
        if (can_grow(std::move(next), std::move(its), more - 1, clock)) return true;
        toggle(open, ray);
    }
    return false;
}

}  // namespace

bool has_star(Lines rows, Lines columns, Range<int> concepts, int size, Clock& clock) {
    std::vector<BitRow> as_rays = rows_as_rays(rows, columns, concepts, clock);
    Group all;
    for (const BitRow& row : as_rays) all.push_back(&row);
    return can_grow({all}, BitRow(as_rays[0].size(), ~std::uint64_t{0}), size, clock);
}

}  // namespace checker
