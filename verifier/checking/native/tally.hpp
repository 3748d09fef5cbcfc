// A number for each point, worked out from some rows: the inner loop of the checker.
//
// Points are ranked by falling number of ones, so that a sum can stop where they become too light to matter. A dense matrix is
// held as bits, and read in blocks of 32 rows by 256 points. Of a sparse one only the nonzero bytes of each row are held.
#pragma once

#include <array>

#include "basics.hpp"

namespace checker {

using Word = std::uint32_t;
constexpr int word_bits = 32;

// Eight words that are worked on at once.
struct alignas(32) Eight {
    Word __attribute__((vector_size(32))) lanes{};
};
constexpr int block_width = 8 * word_bits;

struct RankedRows {
    RankedRows(Lines rows, Lines columns, Clock& clock);

    // How many points have `ones` ones or more. They have the first ranks.
    int points_with(std::int64_t ones) const;

    Lines columns;
    Numbers point_at, rank_of;
    bool is_dense;
    // If dense: for each block of points, an Eight for each row. The block's rank r is bit r / 8 of lane r % 8.
    std::vector<std::vector<Eight>> blocks;
    // If sparse: each row's nonzero bytes, each plus 256 times its place.
    std::vector<Word> words;
    std::vector<std::int64_t> starts;
};

// Both sums may leave out the points of rank `ranks` and above.
class Tally {
public:
    Tally(const RankedRows& rows, Clock& clock);

    // For each point, how many of the rows hold it.
    void count(const Numbers& rows, int ranks);
    // For each point, its labels in up to 32 rows from `first` on, one bit for each. Returns the bits in use.
    Word slice(const Numbers& rows, std::size_t first, int ranks);

    Word operator[](int point) const { return at_rank(rows_.rank_of[point]); }

    // The points whose number is from `least`, which is positive, to `most`.
    Numbers between(std::int64_t least, std::int64_t most) const;

private:
    Word at_rank(int rank) const { return sums_[rank / 8].lanes[rank % 8]; }
    void clear();
    void add_sparse(int row, Word weight, int ranks);
    void add_dense(const int* rows, std::size_t count, int ranks, bool as_counts);
    Eight& use(int group);

    const RankedRows& rows_;
    Clock& clock_;
    std::array<Eight, 256> masks_;  // for each byte, a lane of ones for each of its bits
    std::vector<Eight> sums_;
    Numbers used_;  // the groups of eight that may not be zero
    std::vector<char> is_used_;
};

}  // namespace checker
