#include "tally.hpp"

#include <algorithm>
#include <numeric>

namespace checker {

namespace {

constexpr std::size_t rows_ahead = 16;
constexpr int max_dense_cells_per_one = 16;
constexpr std::size_t rows_per_pass = 1 << 12;  // between looks at the clock

// Each lane is a square of 32 by 32 bits. Swaps the two parts off its diagonal, and then does the same within each part.
template <int Half = word_bits / 2>
[[gnu::always_inline]] inline void transpose(Eight* squares, Word low_bits = 0xffff) {
    for (int part = 0; part < word_bits; part += 2 * Half) {
        for (int i = part; i < part + Half; ++i) {
            auto swapped = (squares[i].lanes >> Half ^ squares[i + Half].lanes) & low_bits;
            squares[i].lanes ^= swapped << Half;
            squares[i + Half].lanes ^= swapped;
        }
    }
    if constexpr (Half > 1) transpose<Half / 2>(squares, low_bits ^ low_bits << Half / 2);
}

// Adds the columns of each 32 of the rows to the first `groups` sums: as bits, or else how many of those are set.
USES_VECTORS void add_columns(const Eight* block, const int* rows, int count, bool as_counts, Eight* sums, int groups) {
    Eight squares[word_bits];
    for (int first = 0; first < count; first += word_bits) {
        for (int i = 0; i < word_bits; ++i) squares[i].lanes = first + i < count ? block[rows[first + i]].lanes : Eight{}.lanes;
        transpose(squares);
        for (int group = 0; group < groups; ++group) {
            auto value = squares[group].lanes;
            if (as_counts) {
                value -= value >> 1 & 0x55555555;
                value = (value & 0x33333333) + (value >> 2 & 0x33333333);
                value = ((value + (value >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
            }
            sums[group].lanes += value;
        }
    }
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

    for (int first = 0; is_dense && first < columns.count; first += block_width) {
        blocks.emplace_back(rows.count);
        clock.pass(rows.count);
    }
    Numbers ranks;
    for (int row = 0; row < rows.count; ++row) {
        ranks.clear();
        for (int point : rows[row]) ranks.push_back(rank_of[point]);
        if (is_dense) {
            for (unsigned rank : ranks) blocks[rank / block_width][row].lanes[rank % 8] |= Word{1} << rank % block_width / 8;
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
        for (std::size_t first = 0; first < rows.size(); first += rows_per_pass)
            add_dense(&rows[first], std::min(rows_per_pass, rows.size() - first), ranks, true);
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
        add_dense(&rows[first], count, ranks, false);
    } else {
        for (int i = 0; i < count; ++i) add_sparse(rows[first + i], Word{1} << i, ranks);
    }
    return ~Word{0} >> (word_bits - count);
}

void Tally::add_dense(const int* rows, std::size_t count, int ranks, bool as_counts) {
    for (int group = used_.size(); 8 * group < ranks; ++group) use(group);
    for (int first = 0; first < ranks; first += block_width) {
        int groups = (std::min(block_width, ranks - first) + 7) / 8;
        add_columns(rows_.blocks[first / block_width].data(), rows, count, as_counts, &sums_[first / 8], groups);
        clock_.pass(block_width + 8 * count);
    }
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

inline Eight& Tally::use(int group) {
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
