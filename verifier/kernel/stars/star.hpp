// Decides whether some points show a pattern, and that pattern with any one point flipped.
#pragma once

#include "common/dense.hpp"

namespace kernel {

class StarSearch {
public:
    StarSearch(std::shared_ptr<Matrix> matrix, std::size_t) : matrix_(std::move(matrix)) {}

    void prepare();

    // After yes, `witness` has the centre, and then each point followed by the concept that flips it.
    Answer decide(int size, Ids& witness);

    Effort effort;

private:
    // A point with a label is a literal, numbered 2 * point + label.
    struct Node {
        Bits candidates;         // literals
        std::vector<Ids> pools;  // first the rows that fit every chosen literal; then, for each, those that fit all the others
    };

    Answer extend(Node node, int need, Ids& witness);
    HOT_LOOP bool narrow(Node& node, int need, std::int64_t& work) const;
    HOT_LOOP void find_partners(const Node& node, int literal, Word* partners) const;

    std::shared_ptr<Matrix> matrix_;
    Dense dense_;
    BitRows fits_;  // each row's literals
    Ids chosen_;
};

}  // namespace kernel
