// The rows of a matrix in the form that is quickest to go through: as bits if it is dense, and as lists if not.
#pragma once

#include "common/matrix.hpp"

namespace kernel {

// Of 64 words, in place.
void transpose(Word* words);

class PackedRows {
public:
    PackedRows() = default;
    PackedRows(const Matrix& matrix, Effort& effort);

    const Lists& lists() const { return lists_; }
    int points() const { return points_; }
    bool is_dense() const { return words_ > 0; }

    // Only if dense.
    int words() const { return words_; }
    const Word* bits(int row) const { return &bits_[static_cast<std::size_t>(row) * words_]; }
    // Word `w` of up to 64 rows, transposed: one word for each of its 64 points.
    using Square = std::array<Word, 64>;
    void columns(const int* rows, int count, int w, Square& square) const;
    static constexpr int square_cost = 256;

    // Only if sparse: each row as the ranks of its points, rising. Points are ranked by falling number of ones, so that a pass
    // can stop where they become too light to matter.
    Span ranks(int row) const { return ranks_[row]; }
    int point_at(int rank) const { return point_at_[rank]; }
    int rank_of(int point) const { return rank_of_[point]; }
    int ranks_with(int ones) const;

private:
    void rank_points(Effort& effort);

    Lists lists_, columns_, ranks_;
    Ids point_at_, rank_of_;
    int points_ = 0, words_ = 0;
    Bits bits_;
};

}  // namespace kernel
