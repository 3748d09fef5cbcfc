#include "ldim/reader.hpp"

#include <iterator>

namespace kernel {

namespace {

constexpr int cost_per_one = 4;
constexpr int rows_ahead = 16;   // fetched from memory early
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

// Visits (the place of a row in the space, a rank that it holds), for the points with at least `ones` ones in the matrix.
template <class Visit>
std::int64_t SpaceReader::each_one(const Ids& space, int ones, Visit visit) {
    int ranks = packed_.ranks_with(ones), size = space.size();
    std::int64_t visited = 0;
    for (int i = 0, fetched = 0; i < size; ++i) {
        for (; fetched < std::min(i + rows_ahead, size); ++fetched) __builtin_prefetch(packed_.ranks(space[fetched]).first);
        Span row = packed_.ranks(space[i]);
        const int* at = row.first;
        for (; at < row.last && *at < ranks; ++at) visit(i, *at);
        visited += at - row.first + 1;
        effort_.pace(cost_per_one * (at - row.first + 1));
    }
    return visited;
}

Splits SpaceReader::count_splits(const Ids& space, int need) {
    per_point_.resize(packed_.points());
    int* counts = per_point_.data();
    Splits splits;
    auto collect = [&](int point, int ones) {
        int smaller = std::min(ones, static_cast<int>(space.size()) - ones);
        if (smaller >= need) splits.push_back({point, 0, ones, smaller});
    };
    std::int64_t ones = 0;
    if (packed_.is_dense()) {
        each_square(space, [&](const Word* columns, int count, int first, int) { add_counts(columns, count, &counts[first]); });
        for (int point = 0; point < packed_.points(); ++point) collect(point, std::exchange(counts[point], 0));
    } else {
        Ids touched;
        ones = each_one(space, need, [&](int, int rank) {
            if (counts[rank]++ == 0) touched.push_back(rank);
        });
        for (int rank : touched)
            if (int count = std::exchange(counts[rank], 0); count >= need) collect(packed_.point_at(rank), count);
    }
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
    auto slot = [&](int point) -> int& { return slots[packed_.is_dense() ? point : packed_.rank_of(point)]; };
    for (const Split& split : frame.splits) slot(split.point) = split.column + 1;
    auto column = [&](int index) { return &frame.ones[static_cast<std::size_t>(slots[index]) * frame.words]; };
    if (packed_.is_dense()) {
        each_square(space, [&](const Word* columns, int count, int first, int word) {
            for (int i = 0; i < count; ++i) column(first + i)[word] = columns[i];
        });
    } else {
        each_one(space, floor, [&](int i, int rank) { set_bit(column(rank), i); });
    }
    for (const Split& split : frame.splits) slot(split.point) = 0;
    effort_.spend(frame.ones.size());
    return frame;
}

Bits SpaceReader::members(const Ids& space) const {
    Bits bits(space.size() >= static_cast<std::size_t>(words_for(matrix_.rows.size())) ? words_for(matrix_.rows.size()) : 0);
    if (!bits.empty())
        for (int row : space) set_bit(bits.data(), row);
    return bits;
}

Ids SpaceReader::side(const Ids& space, int point, bool label, const Bits& members) {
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
            if (members.empty() ? std::binary_search(space.begin(), space.end(), row) : has_bit(members.data(), row))
                rows.push_back(row);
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
