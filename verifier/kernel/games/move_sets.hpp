// A shattered set of moves: distinct points with a move each, such that every choice of sides leaves a concept.
#pragma once

#include "games/board.hpp"

namespace kernel {

class MoveSetSearch {
public:
    MoveSetSearch(Board board, Ids point_of_side) : board_(std::move(board)), points_(std::move(point_of_side)) {}
    void prepare() {}

    // On success, `chosen` has the two sides of each move in turn.
    bool finds(int size);

    Ids chosen;
    Effort effort;

private:
    bool extends(const Bits& parts, const Ids& candidates, int more);
    Ids usable(const Bits& parts, const Ids& candidates, int need);

    Board board_;
    Ids points_, question_of_;
};

}  // namespace kernel
