// The games on version spaces differ in how the values of a move's two sides combine; docs/definitions.md has them.
//
// Where the witness is to make the value small, values are negated here. So a witness always raises `reached`, and a
// refutation always lowers `limit`.
#pragma once

#include <algorithm>
#include <cmath>

#include "games/dyadic.hpp"

namespace kernel {

enum class Game { ldim, randomized, self_directed, membership };

// For 0, 1, 2, ... errors, how many concepts may still make that many.
using Counts = std::vector<int>;

struct Rules {
    Game game;

    bool is_whole() const { return game != Game::randomized; }
    // Whether more concepts make for a larger value, as it is stored. Otherwise they make for a smaller one.
    bool grows() const { return game == Game::ldim || game == Game::randomized; }

    Dyadic combine(const Dyadic& a, const Dyadic& b) const {
        if (game == Game::randomized) return (a + b + 1).halved();
        return std::min(a, b) + (game == Game::ldim ? 1 : game == Game::membership || a.head == b.head ? -1 : 0);
    }

    // What the side that is tried first must beat for a move to beat `floor`, if the other side has at most `other`.
    Dyadic first_needs(const Dyadic& floor, const Dyadic& other) const {
        return game == Game::randomized ? floor + floor - 1 - other : floor + (grows() ? -1 : 1);
    }
    // And then the second side.
    Dyadic second_needs(const Dyadic& floor, const Dyadic& first) const {
        return game == Game::self_directed ? floor : first_needs(floor, first);
    }

    // With no move at all.
    Dyadic reached(const Counts& counts) const {
        if (grows()) return static_cast<int>(counts.size() - std::count(counts.begin(), counts.end(), 0)) - 1;
        return game == Game::membership ? 1 - counts[0] : -lg(counts[0]);
    }

    // By the number of concepts alone, as the checker has it.
    Dyadic limit(const Counts& counts) const {
        int count = counts[0];
        if (count == 0) return -1;
        if (!grows()) return game == Game::membership ? -lg(2 * count - 1) : -(count > 1);
        if (counts.size() > 1 && counts[1] > 0) return most_levels(counts);
        int depth = lg(count);
        if (game == Game::ldim) return depth;
        return (Dyadic(depth - 1) + Dyadic(std::int64_t{count} << (Dyadic::fraction_bits - depth), {})).halved();
    }

private:
    static int lg(int count) { return 31 - __builtin_clz(count); }

    // The 2^d paths of a tree need a concept each, and one with e errors serves binom(d, 0) + .. + binom(d, e) of them.
    // A tie counts as enough, so rounding can only make this weaker than the checker's.
    static int most_levels(const Counts& counts) {
        for (int depth = 1;; ++depth) {
            double served = 0, paths = 1;
            for (int e = 0; e < static_cast<int>(counts.size()); ++e)
                served += counts[e] * paths, paths *= (depth - e) / (e + 1.0);
            if (served * (1 + 1e-9) < std::ldexp(1, depth)) return depth - 1;
        }
    }
};

}  // namespace kernel
