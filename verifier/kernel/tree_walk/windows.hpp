// How far some rows are from keeping limits on half-graphs and shattered sets.
//
// A window is a set of as many points as a forbidden witness has. It counts the rows that show each pattern. A
// half-graph is a path of shown patterns, each with one more 1, and the patterns with equally many ones are a level. The
// cost of a window is the fewest rows that lie on such paths at one level, as removing those would cut them all.
#pragma once

#include "common/effort.hpp"

namespace kernel {

struct Forbidden {
    static constexpr int most_points = 6;  // so that a set of patterns is one word
    int points;
    int lowest, highest;  // the levels at which a half-graph starts and ends
    bool is_shattering;   // or else it is all patterns that are forbidden together
};

class Windows {
public:
    Windows(const std::vector<Forbidden>& limits, int points, const std::vector<unsigned>& rows, Effort& effort);

    std::int64_t cost() const { return cost_; }
    int windows_at(int point) const { return static_cast<int>(seats_[point].size()); }
    // What the cost would gain if this entry were flipped.
    int gain(int row, int point);
    void flip(int row, int point);
    // A window that has a cost then counts for more. With `relax`, the others count for less again.
    void reweigh(bool relax);

private:
    struct Window {
        Forbidden forbidden;
        Word shown = 0, on_paths = 0;
        int cost = 0, weight = 1;
        std::uint16_t rows[64] = {};
    };
    struct Seat {
        int window, bit;
    };

    static Word on_paths(const Forbidden& forbidden, Word shown);
    static int cost_of(const Window& window, Word on_paths);
    int move(int row, int point, bool for_good);

    std::vector<Window> windows_;
    std::vector<std::vector<Seat>> seats_;             // of each point
    std::vector<std::vector<std::uint8_t>> patterns_;  // of each row, in each window
    std::int64_t cost_ = 0;
};

}  // namespace kernel
