// Each point of a half-graph sequence leaves fewer concepts that hold all the points so far. So the longest such chain of
// sets of concepts bounds its size. This is the height of the lattice of intersections, which is quick to find if it is small.
#pragma once

#include "common/matrix.hpp"

namespace kernel {

class Intersections {
public:
    // With `may_end_empty`, the last step of a chain may leave no concept.
    Intersections(std::shared_ptr<Matrix> matrix, bool may_end_empty, std::size_t memo_bytes)
        : matrix_(std::move(matrix)), may_end_empty_(may_end_empty), max_words_(memo_bytes / sizeof(Word)), memo_(memo_bytes) {}

    void prepare();

    // The steps in the longest chain. Nothing if the budget runs out, or if they are not fewer than `below`.
    std::optional<int> height(int below);
    // What the chains seen so far show.
    int at_least() const { return at_least_; }
    // Whether a chain has needed too much memory to follow.
    bool gave_up() const { return gave_up_; }

    Effort effort;

private:
    // The concepts of a set that hold a point.
    struct Part {
        Key key;
        int size = 0, point = 0;
    };

    // A set of concepts is a copy of their records, end to end, which spares scattered reads. A record is a key, then the row.
    static constexpr int key_words = 2;

    Bits holding(const Bits& concepts, const Part& part);
    std::optional<int> height_above(const Bits& concepts, const Bits& points, int depth, std::size_t words_held);
    std::vector<Part> parts_of(const Bits& concepts, const Bits& points);

    std::shared_ptr<Matrix> matrix_;
    bool may_end_empty_;
    std::size_t max_words_;  // of the copies on the way to a set
    bool gave_up_ = false;
    int below_ = 0, at_least_ = 0;
    std::size_t record_words_ = 0;
    Bits concepts_;
    std::vector<Part> tally_;  // for each point; empty between uses
    Memo<int> memo_;
};

}  // namespace kernel
