// Concepts are put in order by colour refinement, and ties are broken one at a time. Tied concepts are nearly always
// symmetric, and then the result does not depend on the choice. If they are not, two copies are merely solved twice:
// the key is that of the whole space in this order.
#include "games/board.hpp"

namespace kernel {

HOT_LOOP static void count_layers(const State& state, int errors, int words, Counts& counts) {
    for (int e = 0; e <= errors; ++e) {
        const Word* layer = state.data() + e * words;
        counts[e] = count_common(layer, layer, words);
    }
}

void Board::count(const State& state, Counts& counts) const { count_layers(state, errors, sides.words, counts); }

namespace {

constexpr int most_ties = 32;  // that are broken with care; the rest go by number

// The sides of the questions, as lists of places among the members. A side that the others imply is left out.
struct Incidence {
    Ids places, side_ends, question_ends;
    std::vector<bool> has_implied;

    // Gives each side, and then each question, the hash of what it holds.
    template <class Visit>
    void hash(const Bits& colours, Bits& of_sides, Visit visit) const {
        of_sides.resize(side_ends.size());
        int side = 0, at = 0;
        for (std::size_t q = 0; q < question_ends.size(); ++q) {
            Word of_question = has_implied[q];
            int first = side;
            for (; side < question_ends[q]; ++side) {
                Word sum = 0;
                for (; at < side_ends[side]; ++at) sum += colours[places[at]];
                of_question += of_sides[side] = mix(sum);
            }
            visit(first, side, mix(of_question));
        }
    }

    void recolour(Bits& colours, Bits& of_sides, Bits& next) const {
        next = colours;
        hash(colours, of_sides, [&](int first, int last, Word of_question) {
            for (int side = first; side < last; ++side) {
                Word gained = mix(of_sides[side] ^ of_question);
                for (int at = side ? side_ends[side - 1] : 0; at < side_ends[side]; ++at) next[places[at]] += gained;
            }
        });
        for (std::size_t i = 0; i < colours.size(); ++i) colours[i] = mix(next[i]);
    }
};

HOT_LOOP std::pair<int, Word> size_and_hash(const Word* state, const Word* side, int words) {
    int size = 0;
    Word hash = 0;
    for (int w = 0; w < words; ++w)
        if (Word common = state[w] & side[w]) size += popcount(common), hash += mix(common + mix(w));
    return {size, mix(hash)};
}

void keep_telling_questions(const Board& board, const State& state, const Ids& candidates, Shape& shape, Effort& effort) {
    std::vector<std::pair<Word, int>> hashed;
    const int count = shape.order.size();
    shape.is_chain = board.errors == 0;
    for (int q : candidates) {
        int nonempty = 0, largest = 0;
        Word hash = 0;
        for (int side = board.starts[q]; side < board.starts[q + 1]; ++side) {
            auto [size, of_side] = size_and_hash(state.data(), board.sides[side], board.sides.words);
            if (size) ++nonempty, hash += of_side, largest = std::max(largest, size);
        }
        effort.spend((board.starts[q + 1] - board.starts[q]) * (cost::search + 4 * board.sides.words));
        if (nonempty < 2 && board.errors == 0) continue;
        hashed.emplace_back(hash, q);
        shape.is_chain &= largest == count - 1;
    }
    effort.sort(hashed.begin(), hashed.end());
    for (std::size_t i = 0; i < hashed.size(); ++i)
        if (i == 0 || hashed[i].first != hashed[i - 1].first) shape.questions.push_back(hashed[i].second);
    std::sort(shape.questions.begin(), shape.questions.end());
}

Incidence incidence_of(const Board& board, const State& state, const Shape& shape, Effort& effort) {
    const int words = board.sides.words;
    Ids before(words + 1), sizes;
    for (int w = 0; w < words; ++w) before[w + 1] = before[w] + popcount(state[w]);
    Incidence found;
    for (int q : shape.questions) {
        sizes.clear();
        for (int side = board.starts[q]; side < board.starts[q + 1]; ++side)
            sizes.push_back(count_common(state.data(), board.sides[side], words));
        int largest = *std::max_element(sizes.begin(), sizes.end());
        bool has_implied = std::count(sizes.begin(), sizes.end(), largest) == 1 &&
                           std::accumulate(sizes.begin(), sizes.end(), 0) == before[words];
        for (std::size_t i = 0; i < sizes.size(); ++i) {
            if (sizes[i] == 0 || (has_implied && sizes[i] == largest)) continue;
            for (int w = 0; w < words; ++w)
                for (Word rest = state[w] & board.sides[board.starts[q] + i][w]; rest; rest &= rest - 1)
                    found.places.push_back(before[w] + popcount(state[w] & ((rest & -rest) - 1)));
            found.side_ends.push_back(found.places.size());
            effort.spend(cost::search * (words + sizes[i]));
        }
        found.question_ends.push_back(found.side_ends.size());
        found.has_implied.push_back(has_implied);
    }
    return found;
}

// The places of the members, in their canonical order.
Ids refined_order(const Incidence& incidence, Bits colours, Effort& effort) {
    Bits of_sides, next, sorted;
    std::size_t cells = 0;
    for (int ties = 0;;) {
        incidence.recolour(colours, of_sides, next);
        sorted = colours;
        effort.sort(sorted.begin(), sorted.end());
        effort.spend(2 * cost::entry * incidence.places.size() + cost::sorted * colours.size());
        auto tie = std::adjacent_find(sorted.begin(), sorted.end());
        if (tie == sorted.end()) break;
        Word tied = *tie;
        std::size_t now = std::unique(sorted.begin(), sorted.end()) - sorted.begin();
        if (std::exchange(cells, now) != now) continue;
        if (++ties > most_ties) break;
        *std::find(colours.begin(), colours.end(), tied) = mix(tied);
        ++cells;
    }
    Ids order(colours.size());
    std::iota(order.begin(), order.end(), 0);
    effort.sort(order.begin(), order.end(), [&](int a, int b) { return std::pair(colours[a], a) < std::pair(colours[b], b); });
    return order;
}

}  // namespace

Shape shape_of(const Board& board, const State& state, const Ids& candidates, bool renaming, Effort& effort) {
    Shape shape{{}, board.members(state), Dense::key_of(state), false};
    keep_telling_questions(board, state, candidates, shape, effort);
    if (!renaming || shape.is_chain) return shape;
    Incidence incidence = incidence_of(board, state, shape, effort);
    const Ids members = shape.order;
    Bits errors_left, of_sides;
    for (int h : members) errors_left.push_back(mix(board.errors_left(state, h)));
    Ids order = refined_order(incidence, errors_left, effort);
    Bits names(members.size());
    for (Word* half : {&shape.key.low, &shape.key.high}) {
        *half = 0;
        for (std::size_t i = 0; i < order.size(); ++i) {
            shape.order[i] = members[order[i]];
            *half += names[order[i]] = mix(errors_left[order[i]] + 2 * i + (half == &shape.key.low));
        }
        incidence.hash(names, of_sides, [&](int, int, Word of_question) { *half += of_question; });
    }
    return shape;
}

}  // namespace kernel
