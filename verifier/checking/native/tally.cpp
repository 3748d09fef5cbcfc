#include "tally.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace checker {

namespace {

constexpr std::size_t rows_ahead = 16;
constexpr int max_dense_cells_per_one = 16;

using Square = std::array<Word, word_bits>;

// Swaps the two blocks off the diagonal of the square, and then does the same within each block.
template <int Half = word_bits / 2>
void transpose(Square& square, Word low_bits = 0xffff) {
    for (int block = 0; block < word_bits; block += 2 * Half) {
        for (int i = block; i < block + Half; ++i) {
            Word swapped = (square[i] >> Half ^ square[i + Half]) & low_bits;
            square[i] ^= swapped << Half;
            square[i + Half] ^= swapped;
        }
    }
    if constexpr (Half > 1) transpose<Half / 2>(square, low_bits ^ low_bits << Half / 2);
}

// Written out, so that it works on several words at once on any processor.
Word count_bits(Word word) {
    word -= word >> 1 & 0x55555555;
    word = (word & 0x33333333) + (word >> 2 & 0x33333333);
    word = (word + (word >> 4)) & 0x0f0f0f0f;
    word += word >> 8;
    return (word + (word >> 16)) & 0x3f;
}

}  // namespace

RankedRows::RankedRows(Lines rows, Lines columns, Clock& clock)
    : columns(columns), point_at(columns.count), rank_of(columns.count),
      is_dense(std::int64_t{rows.count} * columns.count <= max_dense_cells_per_one * rows.starts[rows.count]),
      starts(rows.count + 1) {
    std::iota(point_at.begin(), point_at.end(), 0);
    std::stable_sort(point_at.begin(), point_at.end(), [&](int a, int b) {
        clock.pass(0);
        return columns[a].size() > columns[b].size();
    });
    for (int rank = 0; rank < columns.count; ++rank) rank_of[point_at[rank]] = rank;

    Numbers ranks;
    for (int row = 0; row < rows.count; ++row) {
        ranks.clear();
        for (int point : rows[row]) ranks.push_back(rank_of[point]);
        if (is_dense) {
            words.resize(words.size() + (columns.count + word_bits - 1) / word_bits);
            for (int rank : ranks) words[starts[row] + rank / word_bits] |= Word{1} << rank % word_bits;
        } else {
            std::sort(ranks.begin(), ranks.end());
            for (std::size_t i = 0; i < ranks.size(); ++i) {
                if (i == 0 || ranks[i] / 8 != ranks[i - 1] / 8) words.push_back(256 * Word(ranks[i] / 8));
                words.back() |= 1 << ranks[i] % 8;
            }
        }
        starts[row + 1] = words.size();
        clock.pass(ranks.size());
    }
}

int RankedRows::points_with(std::int64_t ones) const {
    auto has_enough = [&](int point) { return columns[point].size() >= ones; };
    return std::partition_point(point_at.begin(), point_at.end(), has_enough) - point_at.begin();
}

Tally::Tally(const RankedRows& rows, Clock& clock)
    : rows_(rows), clock_(clock), sums_((rows.rank_of.size() + word_bits) / 8), is_used_(sums_.size()) {
    for (int byte = 0; byte < 256; ++byte)
        for (int bit = 0; bit < 8; ++bit) masks_[byte].lanes[bit] = byte >> bit & 1 ? ~Word{0} : 0;
}

void Tally::count(const Numbers& rows, int ranks) {
    clear();
    if (rows_.is_dense) {
        for (std::size_t first = 0; first < rows.size(); first += word_bits)
            add_dense(rows, first, ranks, [](Word column) { return count_bits(column); });
    } else {
        for (std::size_t i = 0, fetched = 0; i < rows.size(); ++i) {
            // Asking for rows a little early hides the wait for memory.
            for (; fetched < std::min(i + rows_ahead, rows.size()); ++fetched)
                __builtin_prefetch(rows_.words.data() + rows_.starts[rows[fetched]]);
            add_sparse(rows[i], 1, ranks);
        }
    }
}

Word Tally::slice(const Numbers& rows, std::size_t first, int ranks) {
    clear();
    int count = std::min<std::size_t>(word_bits, rows.size() - first);
    if (rows_.is_dense) {
        add_dense(rows, first, ranks, [](Word column) { return column; });
    } else {
        for (int i = 0; i < count; ++i) add_sparse(rows[first + i], Word{1} << i, ranks);
    }
    return ~Word{0} >> (word_bits - count);
}

template <class Value>
void Tally::add_dense(const Numbers& rows, std::size_t first, int ranks, Value value_of_column) {
    int count = std::min<std::size_t>(word_bits, rows.size() - first);
    std::int64_t width = rows_.starts[1];
    for (int place = 0; place * word_bits < ranks; ++place) {
        Square square{};
        for (int i = 0; i < count; ++i) square[i] = rows_.words[rows[first + i] * width + place];
        transpose(square);
        for (Word& column : square) column = value_of_column(column);
        for (int group = 0; group < word_bits / 8; ++group) {
            Eight values;
            std::memcpy(&values.lanes, &square[8 * group], sizeof values.lanes);
            use(place * (word_bits / 8) + group).lanes += values.lanes;
        }
    }
    clock_.pass(ranks);
}

void Tally::add_sparse(int row, Word weight, int ranks) {
    Range<Word> bytes{rows_.words.data() + rows_.starts[row], rows_.words.data() + rows_.starts[row + 1]};
    for (Word byte : bytes) {
        int group = byte / 256;
        if (8 * group >= ranks) break;
        use(group).lanes += masks_[byte % 256].lanes & weight;
    }
    clock_.pass(bytes.size());
}

inline Tally::Eight& Tally::use(int group) {
    if (!is_used_[group]) {
        is_used_[group] = true;
        used_.push_back(group);
    }
    return sums_[group];
}

void Tally::clear() {
    for (int group : used_) {
        sums_[group] = {};
        is_used_[group] = false;
    }
    used_.clear();
}

Numbers Tally::between(std::int64_t least, std::int64_t most) const {
    Numbers points;
    for (int group : used_) {
        Word all_bits = 0;  // at least the largest of the eight
        for (int lane = 0; lane < 8; ++lane) all_bits |= sums_[group].lanes[lane];
        if (all_bits < least) continue;
        for (int rank = 8 * group; rank < 8 * group + 8; ++rank)
            if (least <= at_rank(rank) && at_rank(rank) <= most) points.push_back(rows_.point_at[rank]);
    }
    return points;
}

}  // namespace checker
