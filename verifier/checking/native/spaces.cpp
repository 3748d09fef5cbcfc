#include "spaces.hpp"

#include <algorithm>
#include <random>

namespace checker {

Spaces::Spaces(Lines rows, Lines columns, Range<int> concepts, Clock& clock)
    : rows_(rows), columns_(columns), concepts_(concepts), clock_(clock), ranked_(rows, columns, clock), tally_(ranked_, clock),
      image_tally_(ranked_, clock), in_space_(rows.count), is_partner_(columns.count) {}

Numbers Spaces::balanced_points(const Numbers& space, std::uint64_t need) {
    if (space.size() / 2 < need) return {};
    tally_.count(space, ranked_.points_with(need));
    return tally_.between(need, space.size() - need);
}

void Spaces::send_sides(const Numbers& space, std::vector<Case> cases, std::vector<Numbers>& lists) {
    // The ones of a short column are quicker to read from it.
    auto is_long = [&](Case each) { return each.label == 0 || columns_[each.point].size() > std::int64_t(space.size() / 8); };
    auto short_cases = std::partition(cases.begin(), cases.end(), is_long);
    in_space_.clear();
    if (short_cases != cases.end())
        for (int row : space) in_space_.add(row);
    for (auto each = short_cases; each != cases.end(); ++each) {
        for (int row : columns_[each->point])
            if (in_space_.has(row)) lists[each->child].push_back(row);
        clock_.pass(columns_[each->point].size());
    }
    cases.erase(short_cases, cases.end());
    if (cases.empty()) return;

    std::sort(cases.begin(), cases.end(), [](Case a, Case b) { return a.child < b.child; });
    int ranks = 0;
    for (Case each : cases) ranks = std::max(ranks, ranked_.rank_of[each.point] + 1);
    for (std::size_t first = 0; first < space.size(); first += word_bits) {
        Word all = tally_.slice(space, first, ranks);
        for (auto each = cases.begin(); each != cases.end();) {
            int child = each->child;
            Word sent = 0;
            for (; each != cases.end() && each->child == child; ++each) sent |= tally_[each->point] ^ (each->label ? 0 : all);
            clock_.pass(word_bits);
            for (; sent; sent &= sent - 1) lists[child].push_back(space[first + __builtin_ctz(sent)]);
        }
        clock_.pass(cases.size());
    }
}

// The hash only proposes the images. Every pair is then verified on every concept, and soundness needs no more than that.
Numbers Spaces::images(const Numbers& space, const Map& map) {
    Numbers images = proposed_images(space, map);
    for (std::size_t first = 0; first < space.size(); first += word_bits) {
        Word all = tally_.slice(space, first, columns_.count);
        image_tally_.slice(images, first, columns_.count);
        for (Pair pair : map.pairs)
            require((tally_[pair.point] ^ (pair.flip ? all : 0)) == image_tally_[pair.partner], "a map to node ", map.target,
                    " gives point ", pair.partner, " both labels");
        clock_.pass(map.pairs.size());
    }
    return images;
}

Numbers Spaces::proposed_images(const Numbers& space, const Map& map) {
    if (!index_) index_concepts();
    std::uint64_t of_empty_row = 0;
    is_partner_.clear();
    for (Pair pair : map.pairs) {
        if (!is_partner_.add(pair.partner)) continue;
        if (pair.flip) of_empty_row += hashes_[pair.partner];
        change_[pair.point] += pair.flip ? -hashes_[pair.partner] : hashes_[pair.partner];
    }
    for (int point : rows_[map.like])
        if (!is_partner_.has(point)) of_empty_row += hashes_[point];
    clock_.pass(map.pairs.size() + rows_[map.like].size());

    Numbers images;
    for (int row : space) {
        std::uint64_t hash = of_empty_row;
        for (int point : rows_[row]) hash += change_[point];
        images.push_back(index_->find(hash, [](int) { return true; }));
        require(images.back() != RowIndex::none, "a map to node ", map.target, " takes a concept out of the class");
        clock_.pass(rows_[row].size());
    }
    for (Pair pair : map.pairs) change_[pair.point] = 0;
    return images;
}

// The hashes are new in each run, so that no matrix can be built to make them collide.
void Spaces::index_concepts() {
    hashes_.resize(columns_.count);
    std::generate(hashes_.begin(), hashes_.end(), std::mt19937_64(std::random_device()()));
    change_.resize(columns_.count);
    index_.emplace(concepts_.size());
    for (int row : concepts_) {
        std::uint64_t hash = 0;
        for (int point : rows_[row]) hash += hashes_[point];
        index_->find(hash, [](int) { return false; }, row);
        clock_.pass(rows_[row].size());
    }
}

}  // namespace checker
