// The chosen points cut the concepts into cells, one per pattern. With r points still to
// come, each of them must leave 2^(r-1) concepts on both sides of every cell. A point that
// fails this is in no shattered superset, so the list of candidates only shrinks.
#pragma once

#include "common/dense.hpp"

namespace kernel {

// Some columns on some rows, as bits.
struct Columns {
    BitRows bits;
    Ids slot;  // for each point that is here, its place in `bits`

    const Word* operator[](int point) const { return bits[slot[point]]; }
};

class Cells {
public:
    Cells() = default;
    // One cell, of all the rows.
    Cells(std::shared_ptr<const Columns> columns, int rows, Ids points);

    // Becomes `parent` cut by its candidate at `position`. Those before it stay candidates if they leave `need` rows on both
    // sides of every cell. If fewer than `wanted` do, none stays, and the cells are left unfinished.
    void cut(const Cells& parent, int position, int need, int wanted, Effort& effort);

    // A copy for the first `count` candidates alone. Rows of a cell that agree on these give one pattern at most, so they
    // count once. The rest are sorted, which keeps later cells in few words.
    Cells compacted(int count, Effort& effort) const;
    std::int64_t cost_of_compacting(int count) const;

    Ids candidates;

private:
    struct Piece {
        int word;
        Word bits;
    };
    // It holds only its nonzero words.
    struct Cell {
        int first, last, size;
    };

    HOT_LOOP std::int64_t cut_cells(const Cells& parent, const Word* chosen, int need, int wanted, Effort& effort);
    void add_cell(int first_word, int rows);
    BitRows rows_of(const Cell& cell, int count, Effort& effort) const;

    std::shared_ptr<const Columns> owned_;
    const Columns* columns_ = nullptr;  // those of the nearest ancestor that owns any
    std::vector<Piece> pieces_;
    std::vector<Cell> cells_;  // smallest first, as those reject the most
    int rows_ = 0, used_pieces_ = 0;
};

}  // namespace kernel
