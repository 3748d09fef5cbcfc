#include "shattering.hpp"

#include <numeric>
#include <set>
#include <unordered_set>
#include <utility>

#include "patterns.hpp"

namespace checker {

namespace {

constexpr int dense_cells_per_one = 16, none = -1;

class Shattering {
public:
    Shattering(Lines rows, Lines columns, Range<int> concepts, int size, Clock& clock)
        : rows_(rows), columns_(columns), concepts_(concepts), size_(size), place_(rows.count, none), ones_(columns.count),
          clock_(clock) {
        for (int row : concepts) {
            for (int point : rows[row]) ++ones_[point];
            clock.pass(rows[row].size());
        }
    }

    bool on_all_points(const std::vector<Symmetry>& symmetries) {
        int count = 0;
        for (int row : concepts_) place_[row] = count++;
        Numbers points = distinct_points(), number(columns_.count, none);
        sort_by_balance(points);
        std::vector<Column> columns;
        for (int point : points) {
            number[point] = columns.size();
            columns.push_back(column_of(point, count));
        }
        Permutations moves;
        for (const Symmetry& symmetry : symmetries) moves.push_back(checked(symmetry, number, points.size()));
        return some_shattered(columns, count, size_, false, moves, clock_);
    }

    // Each set is tried with its least balanced point, among the points that share enough concepts with that.
    bool point_by_point() {
        Numbers points(columns_.count), rank(columns_.count), shared(columns_.count);
        std::iota(points.begin(), points.end(), 0);
        sort_by_balance(points);
        for (int i = 0; i < columns_.count; ++i) rank[points[i]] = i;
        is_concept_.assign(rows_.count, false);
        for (int row : concepts_) is_concept_[row] = true;
        for (int last : points) {
            if (smaller_side(last) < 1 << (size_ - 1)) break;
            if (size_ == 1) return true;
            Numbers met, partners;
            for (int row : columns_[last]) {
                if (!is_concept_[row]) continue;
                for (int point : rows_[row])
                    if (rank[point] < rank[last] && shared[point]++ == 0) met.push_back(point);
                clock_.pass(rows_[row].size());
            }
            for (int point : met) {
                int both = std::exchange(shared[point], 0);
                if (std::min({both, ones_[last] - both, ones_[point] - both}) >= 1 << (size_ - 2)) partners.push_back(point);
            }
            sort_by_balance(partners);
            partners.push_back(last);
            if (static_cast<int>(partners.size()) >= size_ && with_last_of(partners)) return true;
        }
        return false;
    }

private:
    int smaller_side(int point) const { return std::min<int>(ones_[point], concepts_.size() - ones_[point]); }

    void sort_by_balance(Numbers& points) const {
        std::stable_sort(points.begin(), points.end(), [&](int a, int b) { return smaller_side(a) > smaller_side(b); });
    }

    // On the rows that have a place.
    Column column_of(int point, int places) {
        Column column((places + 63) / 64);
        for (int row : columns_[point])
            if (place_[row] != none) column[place_[row] / 64] |= std::uint64_t{1} << place_[row] % 64;
        clock_.pass(columns_[point].size() + column.size());
        return column;
    }

    // Of the concepts that hold none of the points, one is enough.
    bool with_last_of(const Numbers& points) {
        Numbers held;
        for (int point : points) {
            for (int row : columns_[point])
                if (is_concept_[row] && place_[row] == none) place_[row] = held.size(), held.push_back(row);
            clock_.pass(columns_[point].size());
        }
        int places = std::min<std::int64_t>(held.size() + 1, concepts_.size());
        std::vector<Column> columns;
        for (int point : points) columns.push_back(column_of(point, places));
        for (int row : held) place_[row] = none;
        return some_shattered(columns, places, size_, true, {}, clock_);
    }

    // The first of each group of equal or opposite columns, but for the constant ones.
    Numbers distinct_points() {
        int count = concepts_.size();
        std::set<Column> seen{Column((count + 63) / 64)};
        Numbers points;
        for (int point = 0; point < columns_.count; ++point) {
            Column column = column_of(point, count);
            if (column[0] & 1) {
                for (std::uint64_t& word : column) word = ~word;
                column.back() &= ~std::uint64_t{0} >> (64 * column.size() - count);
            }
            if (seen.insert(std::move(column)).second) points.push_back(point);
        }
        return points;
    }

    // The permutation of the numbered points, if it sends each concept on them to another.
    Numbers checked(const Symmetry& symmetry, const Numbers& number, int count) {
        Numbers identity(count);
        std::iota(identity.begin(), identity.end(), 0);
        Numbers move = identity;
        std::string empty(count / 8 + 1, 0), flips = empty;
        auto toggle = [](std::string& bits, int i) { bits[i / 8] ^= 1 << i % 8; };
        for (auto [x, y, flip] : symmetry) {
            require(number[x] != none && number[y] != none, "a symmetry has a constant or repeated point");
            move[number[x]] = number[y];
            if (flip) toggle(flips, number[y]);
        }
        auto image = [&](int row, const Numbers& under, std::string bits) {
            for (int point : rows_[row])
                if (number[point] != none) toggle(bits, under[number[point]]);
            clock_.pass(rows_[row].size() + bits.size());
            return bits;
        };
        if (patterns_.empty())
            for (int row : concepts_) patterns_.insert(image(row, identity, empty));
        for (int row : concepts_) require(patterns_.count(image(row, move, flips)), "a symmetry sends a concept to none");
        return move;
    }

    Lines rows_, columns_;
    Range<int> concepts_;
    int size_;
    Numbers place_, ones_;
    std::vector<bool> is_concept_;
    std::unordered_set<std::string> patterns_;
    Clock& clock_;
};

}  // namespace

bool shatters(Lines rows, Lines columns, Range<int> concepts, int size, const std::vector<Symmetry>& symmetries, Clock& clock) {
    Shattering shattering(rows, columns, concepts, size, clock);
    bool is_dense = std::int64_t{rows.count} * columns.count <= dense_cells_per_one * rows.starts[rows.count];
    return is_dense || !symmetries.empty() ? shattering.on_all_points(symmetries) : shattering.point_by_point();
}

}  // namespace checker
