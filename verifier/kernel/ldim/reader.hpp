// The passes over the matrix for a space that is a list of rows, in increasing order.
#pragma once

#include "common/packed.hpp"
#include "ldim/frame.hpp"

namespace kernel {

class SpaceReader {
public:
    // `per_point` is scratch, all zero between uses.
    SpaceReader(const Matrix& matrix, const PackedRows& packed, Ids& per_point, Effort& effort)
        : matrix_(matrix), packed_(packed), per_point_(per_point), effort_(effort) {}

    // Every point with `need` or more rows on each side, sorted, and numbered in that order.
    Splits count_splits(const Ids& space, int need);
    Frame build_frame(const Ids& space, Splits splits, int floor);
    // The space as bits, or nothing if it is too small for that to pay. It makes many sides quicker.
    Bits members(const Ids& space) const;
    Ids side(const Ids& space, int point, bool label, const Bits& members = {});

    // What a pass over so many rows costs. In a dense matrix their ones do not matter.
    std::int64_t pass_cost(int rows, std::int64_t ones) const;

private:
    template <class Visit>
    void each_square(const Ids& space, Visit visit);
    template <class Visit>
    std::int64_t each_one(const Ids& space, int ones, Visit visit);

    const Matrix& matrix_;
    const PackedRows& packed_;
    Ids& per_point_;
    Effort& effort_;
};

}  // namespace kernel
