// Points are chosen from the front, or concepts from the back. Each place passed on the other side has a pool of the lines
// that fit it, and `ahead` holds the lines with ones on all the chosen.
#include <algorithm>

#include "halfgraph/enumeration.hpp"

namespace checker {

namespace {

struct Candidate {
    int line, ones;  // in `ahead`
};

class Prefixes {
public:
    Prefixes(const Grid& grid, Sequence sequence, int side, bool distinct, Clock& clock)
        : grid_(grid), side_(side), words_(grid.words[side]), places_(sequence.places(side)),
          opens_at_once_(sequence.side_at(side == 0) != side), closes_with_pool_(sequence.side_at(side == 1) != side),
          zeros_(grid.bits[side]), ones_(grid.bits[side]), levels_(places_ + 1), clock_(clock) {
        for (std::uint64_t& word : zeros_) word = ~word;
        for (int i = 0; i < grid.size(side) && distinct; ++i) drop(&zeros_[at(i)], i), drop(&ones_[at(i)], i);
    }

    bool run() {
        levels_[0].sets = all_of(grid_.size(1 - side_));
        std::vector<Candidate> all;
        for (int i = 0; i < grid_.size(side_); ++i) all.push_back({i, 0});
        return extends(0, all);
    }

private:
    struct Level {
        Set sets;  // `ahead`, and then the pools
        std::vector<Candidate> candidates;
        Numbers lines_with;  // for each number of ones, up to what the next place needs
    };

    std::size_t at(int i) const { return static_cast<std::size_t>(i) * words_; }

    // Keeps the lines that leave no pool empty. Returns how many.
    COUNTS_BITS std::size_t filter(const std::vector<Candidate>& source, Level& level, int pools, int need) {
        Candidate* kept = level.candidates.data();
        for (Candidate candidate : source) {
            const std::uint64_t *zeros = &zeros_[at(candidate.line)], *pool = level.sets.data() + at(pools);
            auto meets = [&] {
                std::uint64_t any = 0;
                for (int w = 0; w < words_; ++w) any |= pool[w] & zeros[w];
                return any != 0;
            };
            while (pool != level.sets.data() && meets()) pool -= words_;
            if (pool != level.sets.data()) continue;
            int ones = count_shared(&ones_[at(candidate.line)], level.sets.data(), words_);
            if (ones == 0 && closes_with_pool_) continue;
            ++level.lines_with[std::min(ones, need)];
            *kept++ = {candidate.line, ones};
        }
        return kept - level.candidates.data();
    }

    bool extends(int place, const std::vector<Candidate>& source) {
        if (place == places_) return true;
        Level &level = levels_[place], &next = levels_[place + 1];
        int pools = place + opens_at_once_, more = places_ - place, need = more - 1 + closes_with_pool_;
        level.sets.resize(at(pools + 1));
        if (pools > 0) std::copy_n(level.sets.begin(), words_, level.sets.begin() + at(pools));
        level.candidates.resize(source.size());
        level.lines_with.assign(need + 1, 0);
        level.candidates.resize(filter(source, level, pools, need));
        clock_.pass(source.size() * level.sets.size());
        // Each later place needs one fewer one.
        for (int i = 0, enough = 0; i < more; ++i)
            if ((enough += level.lines_with[need - i]) <= i) return false;
        next.sets.resize(at(pools + 2));
        for (Candidate candidate : level.candidates) {
            if (candidate.ones < need) continue;
            for (int set = 0; set <= pools; ++set) {
                const std::uint64_t* mask = &(set == 0 ? ones_ : zeros_)[at(candidate.line)];
                for (int w = 0; w < words_; ++w) next.sets[at(set) + w] = level.sets[at(set) + w] & mask[w];
            }
            if (extends(place + 1, level.candidates)) return true;
        }
        return false;
    }

    const Grid& grid_;
    int side_, words_, places_;
    bool opens_at_once_, closes_with_pool_;
    Set zeros_, ones_;
    std::vector<Level> levels_;
    Clock& clock_;
};

}  // namespace

bool has_sequence(const Grid& grid, Sequence sequence, int side, bool distinct, Clock& clock) {
    for (int each : {0, 1})
        if (sequence.places(each) > grid.size(each)) return false;
    return sequence.length == 1 || Prefixes(grid, sequence, side, distinct, clock).run();
}

}  // namespace checker
