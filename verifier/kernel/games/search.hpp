// One search for all the games on version spaces: branch and bound, with a memo in which renamed copies share a place.
#pragma once

#include <deque>
#include <unordered_map>

#include "games/board.hpp"

namespace kernel {

class GameSearch {
public:
    struct Space {
        State state;
        Ids questions;
        Dyadic reached, limit;
        std::optional<Dyadic> own_limit;   // one that needs no other space
        std::pair<int, int> move{-1, -1};  // the two sides that give `reached`
        bool has_dived = false;
    };
    // What an answer leaves. It is looked up, and put in the memo, only if its size does not settle the matter.
    struct Side {
        int number;
        double bulk;
        Dyadic by_size;
        Space* space = nullptr;
    };
    using Question = std::vector<Side>;  // the smallest first

    GameSearch(Board given, Game game, bool renaming, std::size_t memo_bytes)
        : board(std::move(given)), rules{game}, renaming_(renaming), room_(memo_bytes), counts_(board.errors + 1) {}
    void prepare() {}

    Space& space_of(const State& state);
    // Afterwards the space does not beat `floor`, or its `reached` does; a fraction is then exact too.
    // False if the budget ran out first.
    bool decide(Space& space, const Dyadic& floor);
    // Gives it a tree of the most even moves, unless it has a better one.
    bool dive(Space& space);

    std::vector<Question> questions_of(const Space& space);
    State state_after(const Space& space, int side) const;
    // Whether the first answer leaves nothing of the space that the second does not.
    bool lies_inside(const Space& space, const Side& side, const Side& other);
    Space* find(const Space& parent, Side& side);
    Shape shape(const State& state, const Ids& candidates) { return shape_of(board, state, candidates, renaming_, effort); }

    const Board board;
    const Rules rules;
    Effort effort;

private:
    struct OutOfBudget {};
    template <class Work>
    bool within_budget(Work work);

    Space& enter(const State& state, const Ids& candidates);
    Space& enter(const Space& parent, Side& side);
    void improve(Space& space, const Dyadic& floor);
    void try_move(Space& space, Side& small, Side& large, const Dyadic& floor);
    Dyadic limit_of(Space& parent, Side& side, const Dyadic& floor);
    void offer(Space& space, const Side& one, const Side& other);
    void follow_even_moves(Space& space);

    bool renaming_;
    std::int64_t room_;
    Counts counts_;
    State scratch_;
    std::deque<Space> spaces_;
    std::unordered_map<Key, Space*, KeyHash> by_state_, by_shape_;
};

}  // namespace kernel
