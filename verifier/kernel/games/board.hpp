// What a game is played on. A question has answers, and each answer has a side: the concepts that give it.
#pragma once

#include "common/dense.hpp"
#include "games/rules.hpp"

namespace kernel {

// A version space, as one bitset for each number of errors from 0 up: the concepts that may still make so many.
using State = Bits;

struct Board {
    int height, errors;
    BitRows sides;
    Ids starts;  // question q has the sides from starts[q] up to starts[q + 1]

    int questions() const { return static_cast<int>(starts.size()) - 1; }

    State whole() const {
        State state, all = all_bits(height);
        for (int e = 0; e <= errors; ++e) state.insert(state.end(), all.begin(), all.end());
        return state;
    }

    // The concepts that are not on the side lose an error, or leave.
    void answer(const State& state, int side, State& after) const {
        const std::size_t words = sides.words;
        after.resize(state.size());
        for (std::size_t start = 0; start < state.size(); start += words)
            for (std::size_t w = 0; w < words; ++w) after[start + w] = state[start + w] & sides[side][w];
        for (std::size_t w = words; w < state.size(); ++w) after[w - words] |= state[w];
    }

    void count(const State& state, Counts& counts) const;

    int errors_left(const State& state, int concept_number) const {
        int e = 0;
        while (e < errors && has_bit(state.data() + (e + 1) * sides.words, concept_number)) ++e;
        return e;
    }

    Ids members(const State& state) const {
        Ids found;
        each_bit(Bits(state.begin(), state.begin() + sides.words), [&](int h) { found.push_back(h); });
        return found;
    }
};

// A version space up to the names of its concepts, questions and answers.
struct Shape {
    Ids questions;  // one of each kind that can tell something
    Ids order;      // of its concepts. In two spaces with the same key, this pairs off concepts that play the same part
    Key key;
    bool is_chain;  // every move cuts off a single concept
};

// `candidates` must hold one question of each kind. Without `renaming`, only equal spaces get equal keys.
Shape shape_of(const Board& board, const State& state, const Ids& candidates, bool renaming, Effort& effort);

}  // namespace kernel
