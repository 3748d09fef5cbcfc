#include "patterns.hpp"

#include <numeric>
#include <utility>

namespace checker {

namespace {

using Columns = std::vector<Column>;

// Rows that agree on the points chosen so far, as the words that have any.
struct Cell {
    struct Word {
        std::size_t place;
        std::uint64_t bits;
    };
    std::vector<Word> words;
    int size = 0;
};

// What is left to search. Cells past `used` only keep their memory.
struct State {
    const Columns* columns = nullptr;
    std::vector<Cell> cells;
    std::size_t used = 0;
    Numbers candidates;
};

Cell run_of_rows(std::size_t first_word, int rows) {
    Cell cell{{}, rows};
    for (; rows > 0; rows -= 64) cell.words.push_back({first_word++, ~std::uint64_t{0} >> std::max(64 - rows, 0)});
    return cell;
}

COUNTS_BITS void take_side(const Cell& cell, const Column& column, bool label, Cell& side) {
    side.words.resize(cell.words.size());
    std::size_t kept = 0;
    int size = 0;
    for (Cell::Word word : cell.words) {
        word.bits &= label ? column[word.place] : ~column[word.place];
        side.words[kept] = word;
        kept += word.bits != 0;
        size += __builtin_popcountll(word.bits);
    }
    side.words.resize(kept);
    side.size = size;
}

// Keeps the candidates with `need` rows of the cell on both sides. Returns the steps taken.
COUNTS_BITS std::int64_t sift(const Cell& cell, const Columns& columns, int need, Numbers& candidates) {
    std::int64_t steps = 0;
    std::size_t kept = 0;
    for (int candidate : candidates) {
        const std::uint64_t* column = columns[candidate].data();
        int ones = 0, zeros = 0;
        for (Cell::Word word : cell.words) {
            ++steps;
            ones += __builtin_popcountll(word.bits & column[word.place]);
            zeros += __builtin_popcountll(word.bits & ~column[word.place]);
            if (ones >= need && zeros >= need) {
                candidates[kept++] = candidate;
                break;
            }
        }
    }
    candidates.resize(kept);
    return steps;
}

class Enumeration {
public:
    Enumeration(int size, Clock& clock) : states_(size), clock_(clock) {}

    // Whether `more` candidates show every pattern in each cell. If they do, a symmetry moves them so that they have the last
    // point of the last orbit that they meet, and so they are sought only there.
    bool extends(State& state, int more, const Permutations& moves) {
        Numbers ends(state.candidates.size());
        std::iota(ends.begin(), ends.end(), 1);
        if (!moves.empty()) {
            ends.clear();
            for (const Numbers& orbit : by_orbit(std::exchange(state.candidates, {}), moves)) {
                state.candidates.insert(state.candidates.end(), orbit.begin(), orbit.end());
                ends.push_back(state.candidates.size());
            }
        }
        std::int64_t rows = 0, last_steps = 0;
        for (std::size_t i = 0; i < state.used; ++i) rows += state.cells[i].size;
        Columns columns;
        State copy;
        for (auto end = std::lower_bound(ends.begin(), ends.end(), more); end != ends.end(); ++end) {
            // A copy for the next few branches is made if it is likely to cost less than they do.
            if (*end > static_cast<int>(copy.candidates.size()) && last_steps > rows / 8) {
                auto stop = std::upper_bound(end, ends.end(), *end + *end / 3);
                if (last_steps * (stop - end) > rows * (2 * stop[-1] + 64)) copy = without_repeats(state, stop[-1], columns);
            }
            std::int64_t before = steps_;
            if (extends_with(*end <= static_cast<int>(copy.candidates.size()) ? copy : state, *end - 1, more, moves)) return true;
            last_steps = steps_ - before;
        }
        return false;
    }

    // The same with the candidate at `last`, and none after it.
    bool extends_with(const State& state, int last, int more, const Permutations& moves) {
        int point = state.candidates[last];
        State& next = states_[more - 1];
        next.columns = state.columns;
        next.candidates.assign(state.candidates.begin(), state.candidates.begin() + last);
        next.used = 2 * state.used;
        if (next.cells.size() < next.used) next.cells.resize(next.used);
        for (std::size_t i = 0; i < next.used; i += 2) {
            Cell* sides = &next.cells[i];
            for (bool label : {false, true}) take_side(state.cells[i / 2], (*state.columns)[point], label, sides[label]);
            pass(2 * state.cells[i / 2].words.size());
            if (sides[0].size > sides[1].size) std::swap(sides[0], sides[1]);
            if (sides[0].size < 1 << (more - 1)) return false;
            for (int side = 0; side < 2 && more > 1; ++side) {
                pass(sift(sides[side], *state.columns, 1 << (more - 2), next.candidates));
                if (static_cast<int>(next.candidates.size()) < more - 1) return false;
            }
        }
        if (more <= 2) return true;
        std::sort(next.cells.begin(), next.cells.begin() + next.used, [](auto& a, auto& b) { return a.size < b.size; });
        return extends(next, more - 1, fixing(point, moves, clock_));
    }

    // The state on its first `count` candidates, with one row for each pattern that a cell shows on them.
    State without_repeats(const State& state, int count, Columns& columns) {
        State copy{&columns, {}, state.used, {state.candidates.begin(), state.candidates.begin() + count}};
        std::vector<std::size_t> rows;  // each cell is filled up to whole words, with rows that are not in it
        for (std::size_t i = 0; i < state.used; ++i) {
            std::size_t start = rows.size();
            list_patterns(state, state.cells[i], count, rows);
            copy.cells.push_back(run_of_rows(start / 64, rows.size() - start));
            rows.resize((rows.size() + 63) / 64 * 64);
        }
        columns.assign(state.columns->size(), {});
        for (int point : copy.candidates) {
            const Column& source = (*state.columns)[point];
            for (std::size_t start = 0; start < rows.size(); start += 64) {
                std::uint64_t bits = 0;
                for (int i = 0; i < 64; ++i) bits |= (source[rows[start + i] / 64] >> rows[start + i] % 64 & 1) << i;
                columns[point].push_back(bits);
            }
            clock_.pass(rows.size());
        }
        return copy;
    }

private:
    // Splits the cell by each of the candidates in turn, and lists a row from each part.
    void list_patterns(const State& state, const Cell& cell, int count, std::vector<std::size_t>& rows) {
        std::vector<std::pair<Cell, int>> parts{{cell, 0}};
        Cell ones;
        while (!parts.empty()) {
            auto [part, done] = std::move(parts.back());
            parts.pop_back();
            for (; done < count && part.size > 1; ++done) {
                const Column& column = (*state.columns)[state.candidates[done]];
                clock_.pass(part.words.size());
                take_side(part, column, true, ones);
                if (ones.size == 0 || ones.size == part.size) continue;
                parts.emplace_back(ones, done + 1);
                take_side(part, column, false, ones);
                std::swap(part, ones);
            }
            rows.push_back(64 * part.words[0].place + __builtin_ctzll(part.words[0].bits));
        }
    }

    void pass(std::int64_t steps) {
        steps_ += steps;
        clock_.pass(steps);
    }

    std::vector<State> states_;  // by the number of points still to choose
    std::int64_t steps_ = 0;
    Clock& clock_;
};

}  // namespace

bool some_shattered(const Columns& columns, int rows, int size, bool with_last, const Permutations& moves, Clock& clock) {
    int count = columns.size();
    if (count < size) return false;
    State all{&columns, {run_of_rows(0, rows)}, 1, Numbers(count)};
    std::iota(all.candidates.begin(), all.candidates.end(), 0);
    Enumeration enumeration(size, clock);
    Columns fewer_rows;
    State start = enumeration.without_repeats(all, count, fewer_rows);
    return with_last ? enumeration.extends_with(start, count - 1, size, moves) : enumeration.extends(start, size, moves);
}

}  // namespace checker
