#include "ldim/reader.hpp"

#include <iterator>

namespace kernel {

namespace {

constexpr int cost_per_one = 4;
constexpr int lookup_ratio = 8;  // a list this many times longer than another is searched, not merged

HOT_LOOP void add_counts(const Word* columns, int count, int* ones) {
    for (int i = 0; i < count; ++i) ones[i] += popcount(columns[i]);
}

}  // namespace

std::int64_t SpaceReader::pass_cost(int rows, std::int64_t ones) const {
    return packed_.is_dense() ? std::int64_t{PackedRows::square_cost} * words_for(rows) * packed_.words() : cost_per_one * ones;
}

// Visits (the columns of up to 64 points, how many, the first of them, which word of the space).
template <class Visit>
void SpaceReader::each_square(const Ids& space, Visit visit) {
    PackedRows::Square square;
    for (int word = 0, size = space.size(); 64 * word < size; ++word) {
        for (int w = 0; w < packed_.words(); ++w) {
            packed_.columns(&space[64 * word], std::min(64, size - 64 * word), w, square);
            visit(square.data(), std::min(64, packed_.points() - 64 * w), 64 * w, word);
        }
        effort_.pace(PackedRows::square_cost * packed_.words());
    }
}

Splits SpaceReader::count_splits(const Ids& space, int need) {
    Ids &counts = per_point_, touched;
    counts.resize(packed_.points());
    std::int64_t ones = 0;
    if (!packed_.is_dense())
        for (int row : space) ones += matrix_.rows[row].size();
    bool touches_all = packed_.is_dense() || ones > packed_.points();
    if (packed_.is_dense()) {
        each_square(space, [&](const Word* columns, int count, int first, int) { add_counts(columns, count, &counts[first]); });
    } else {
        for (int row : space) {
            for (int point : matrix_.rows[row])
                if (counts[point]++ == 0 && !touches_all) touched.push_back(point);
            effort_.pace(cost_per_one * matrix_.rows[row].size());
        }
    }
    Splits splits;
    auto collect = [&](int point) {
        int count = std::exchange(counts[point], 0), smaller = std::min(count, static_cast<int>(space.size()) - count);
        if (smaller >= need) splits.push_back({point, 0, count, smaller});
    };
    for (int point = 0; touches_all && point < packed_.points(); ++point) collect(point);
    for (int point : touched) collect(point);
    effort_.sort(splits.begin(), splits.end());
    for (std::size_t i = 0; i < splits.size(); ++i) splits[i].column = i;
    effort_.spend(pass_cost(space.size(), ones) + cost::sorted * splits.size());
    return splits;
}

Frame SpaceReader::build_frame(const Ids& space, Splits splits, int floor) {
    splits.resize(reaching(splits, floor));
    Frame frame{space, std::move(splits), floor, words_for(space.size()), {}};
    frame.ones.resize((frame.splits.size() + 1) * frame.words);
    // Slot 0 takes the ones of the points that are left out, which spares a branch per entry.
    Ids& slots = per_point_;
    for (const Split& split : frame.splits) slots[split.point] = split.column + 1;
    auto column = [&](int point) { return &frame.ones[static_cast<std::size_t>(slots[point]) * frame.words]; };
    if (packed_.is_dense()) {
        each_square(space, [&](const Word* columns, int count, int first, int word) {
            for (int i = 0; i < count; ++i) column(first + i)[word] = columns[i];
        });
    } else {
        for (std::size_t i = 0; i < space.size(); ++i) {
            for (int point : matrix_.rows[space[i]]) set_bit(column(point), i);
            effort_.pace(cost_per_one * matrix_.rows[space[i]].size());
        }
    }
    for (const Split& split : frame.splits) slots[split.point] = 0;
    effort_.spend(frame.ones.size());
    return frame;
}

Ids SpaceReader::side(const Ids& space, int point, bool label) {
    Span column = matrix_.columns[point];
    Ids rows;
    if (packed_.is_dense()) {
        rows.resize(space.size());
        std::size_t kept = 0;
        for (int row : space) {
            rows[kept] = row;
            kept += has_bit(packed_.bits(row), point) == label;
        }
        rows.resize(kept);
    } else if (label && column.size() < static_cast<int>(space.size()) / lookup_ratio) {
        for (int row : column)
            if (std::binary_search(space.begin(), space.end(), row)) rows.push_back(row);
    } else if (static_cast<int>(space.size()) < column.size() / lookup_ratio) {
        for (int row : space)
            if (column.contains(row) == label) rows.push_back(row);
    } else if (label) {
        std::set_intersection(space.begin(), space.end(), column.begin(), column.end(), std::back_inserter(rows));
    } else {
        std::set_difference(space.begin(), space.end(), column.begin(), column.end(), std::back_inserter(rows));
    }
    effort_.spend(cost::search * rows.size());
    effort_.pace(std::min<std::size_t>(space.size(), cost::call * column.size()));
    return rows;
}

}  // namespace kernel
