// A long half-graph sequence at once, by greedy choice. It follows chains in the containment order where there are any.
#pragma once

#include "halfgraph/rectangle.hpp"

namespace kernel {

class Staircase {
public:
    Staircase(std::shared_ptr<Matrix> matrix, bool starts_with_concept, bool ends_with_concept)
        : matrix_(std::move(matrix)), starts_with_concept_(starts_with_concept), ends_with_concept_(ends_with_concept) {}

    void prepare() { matrix_->prepare(effort); }
    Ids longest();

    Effort effort;

private:
    const Lists& lists(int side) const { return side ? matrix_->columns : matrix_->rows; }
    Ids climb(bool concepts_lead);
    int sparsest_concept(int least_ones) const;
    int fullest_point(Span among) const;
    void take(int side, int line);

    std::shared_ptr<Matrix> matrix_;
    bool starts_with_concept_, ends_with_concept_;
    Sides<Ids> live_;  // the lines that could still follow
    Sides<Ids> ones_;  // of each live line, among the live ones; negative for the others
};

}  // namespace kernel
