#include "games/move_sets.hpp"

namespace kernel {

namespace {

HOT_LOOP std::size_t first_short_part(const Bits& parts, const Word* side, std::size_t words, int need) {
    std::size_t start = 0;
    while (start < parts.size() && count_common(parts.data() + start, side, words) >= need) start += words;
    return start;
}

}  // namespace

bool MoveSetSearch::finds(int size) {
    question_of_.clear();
    for (int q = 0; q < board_.questions(); ++q) question_of_.resize(board_.starts[q + 1], q);
    Ids all(question_of_.size());
    std::iota(all.begin(), all.end(), 0);
    chosen.clear();
    return size < 31 && extends(board_.whole(), all, size);
}

// The moves still to come cut each part into 2^more nonempty pieces, so each of their sides has half that many of its concepts.
// A side also needs another of its question.
Ids MoveSetSearch::usable(const Bits& parts, const Ids& candidates, int need) {
    const std::size_t words = board_.sides.words;
    Ids large, paired;
    std::size_t counted = 0;
    for (int side : candidates) {
        std::size_t start = first_short_part(parts, board_.sides[side], words, need);
        if (start == parts.size()) large.push_back(side);
        counted += start + words;
    }
    effort.spend(cost::call + cost::entry * counted);
    auto are_opposed = [&](std::size_t i) {
        return i + 1 < large.size() && question_of_[large[i]] == question_of_[large[i + 1]];
    };
    for (std::size_t i = 0; i < large.size(); ++i)
        if (are_opposed(i) || (i > 0 && are_opposed(i - 1))) paired.push_back(large[i]);
    return paired;
}

// The moves are chosen in the order of their points.
bool MoveSetSearch::extends(const Bits& parts, const Ids& candidates, int more) {
    if (more == 0) return true;
    const std::size_t words = board_.sides.words;
    const Ids sides = usable(parts, candidates, 1 << (more - 1));
    Bits halves(2 * parts.size());
    for (auto first = sides.begin(); first != sides.end();) {
        auto last = std::find_if(first, sides.end(), [&](int side) { return points_[side] != points_[*first]; });
        const Ids later(last, sides.end());
        if (static_cast<int>(later.size()) < 2 * (more - 1)) return false;
        for (; first != last; ++first)
            for (auto second = first + 1; second != last && question_of_[*second] == question_of_[*first]; ++second) {
                if (effort.exhausted()) return false;
                for (std::size_t w = 0; w < parts.size(); ++w) {
                    halves[w] = parts[w] & board_.sides[*first][w % words];
                    halves[parts.size() + w] = parts[w] & board_.sides[*second][w % words];
                }
                if (!extends(halves, later, more - 1)) continue;
                chosen.insert(chosen.end(), {*first, *second});
                return true;
            }
    }
    return false;
}

}  // namespace kernel
