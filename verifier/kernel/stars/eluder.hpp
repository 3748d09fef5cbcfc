// Decides whether some labelled points, taken in turn, each rule out a concept and leave one.
#pragma once

#include "common/dense.hpp"

namespace kernel {

class EluderSearch {
public:
    EluderSearch(std::shared_ptr<Matrix> matrix, std::size_t memo_bytes) : matrix_(std::move(matrix)), refuted_(memo_bytes) {}

    void prepare() {
        if (dense_.height() == 0) dense_ = Dense(*matrix_, effort);
    }

    // After yes, `witness` has the concept that is left, and then each point followed by a concept that it rules out.
    Answer decide(int size, Ids& witness);

    Effort effort;

private:
    struct Side {
        int size, point;
        bool label;
    };

    Answer extend(const Bits& space, int size, const Ids& points, int need, Ids& witness);
    std::vector<Side> sides_of(const Bits& space, int size, const Ids& points, int need, Ids& live);
    bool rank_reaches(const Bits& space, const Ids& points, int need);

    std::shared_ptr<Matrix> matrix_;
    Dense dense_;
    Memo<int> refuted_;  // the least length that a set of rows is known not to allow
};

}  // namespace kernel
