// Each point of a half-graph sequence leaves fewer concepts that hold all the points so far. So the longest such chain of
// sets of concepts bounds its size. This is the height of the lattice of intersections, which is quick to find if it is small.
#pragma once

#include "common/dense.hpp"

namespace kernel {

class Intersections {
public:
    // With `may_end_empty`, the last step of a chain may leave no concept.
    Intersections(std::shared_ptr<Matrix> matrix, bool may_end_empty, std::size_t memo_bytes)
        : matrix_(std::move(matrix)), may_end_empty_(may_end_empty), memo_(memo_bytes) {}

    void prepare();

    // The steps in the longest chain. Nothing if the budget runs out, or if they are not fewer than `below`.
    std::optional<int> height(int below);
    // What the chains seen so far show.
    int at_least() const { return at_least_; }

    Effort effort;

private:
    // The concepts of a set that hold a point.
    struct Part {
        Key key;
        int size = 0, point = 0;
    };

    std::optional<int> height_above(const Ids& concepts, const Bits& points, int depth);
    std::vector<Part> parts_of(const Ids& concepts, const Bits& points);

    std::shared_ptr<Matrix> matrix_;
    bool may_end_empty_;
    int below_ = 0, at_least_ = 0;
    Ids concepts_;
    BitRows rows_;
    std::vector<Key> keys_;
    std::vector<Part> tally_;  // for each point; empty between uses
    Memo<int> memo_;
};

}  // namespace kernel
