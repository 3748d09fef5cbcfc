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

private:
    Lists lists_;
    int points_ = 0, words_ = 0;
    Bits bits_;
};

}  // namespace kernel
