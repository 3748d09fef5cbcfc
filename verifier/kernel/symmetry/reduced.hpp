// A copy of some rows without the points that are constant on them, and with one point for each kind of equal ones.
// It has the two passes that colour refinement needs, on bits if the matrix is dense and on lists if not.
#pragma once

#include "common/packed.hpp"

namespace kernel {

using Hashes = std::vector<Word>;

class Reduced {
public:
    struct Member {
        int point, kind;
        bool flip;  // against the point that stands for its kind
    };

    // With `flips`, a point and its opposite are of one kind. `per_point` is scratch, all zero between uses.
    Reduced(const PackedRows& packed, const Ids& rows, bool flips, Ids& per_point, Effort& effort);

    int rows() const { return rows_; }
    int kinds() const { return kinds_; }
    const Bits& columns() const { return columns_; }
    const std::vector<Member>& members() const { return members_; }  // by point

    // For each row, the sum of the weights of the kinds that it holds.
    Hashes sum_rows(const Hashes& weights) const;
    // For each kind, a sum over the rows that hold it of a value that depends on the row's hash. Last, the sum over all rows.
    Hashes sum_columns(const Hashes& of_rows) const;

    // About what both passes cost, for rows with at least so many points and ones.
    static std::int64_t cost_of_passes(const PackedRows& packed, int rows, int points, std::int64_t ones);

private:
    struct Column {
        Word sum;  // of the hashes of its ones
        int point;
        bool flip = false;
    };

    Ids sort_into_kinds(std::vector<Column> columns, Word total, bool flips);
    void copy_bits(const PackedRows& packed, const Ids& rows, bool flips);
    void copy_lists(const Lists& lists, const Ids& rows, bool flips, Ids& per_point);

    Effort& effort_;
    bool is_dense_;
    std::size_t rows_, words_;
    int kinds_ = 0;
    std::vector<Member> members_;
    Bits columns_;  // if dense: `words_` for each kind
    Bits strips_;   // if dense: for each 64 kinds, a word for each row
    Ids held_;      // if sparse: the kinds that each row holds, end to end
    std::vector<std::size_t> ends_;
};

}  // namespace kernel
