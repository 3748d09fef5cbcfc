// Submatrices in which to rule out a half-graph sequence. Side 0 is the concepts, side 1 the points, and a line is either.
#pragma once

#include <array>

#include "basics.hpp"

namespace checker {

template <class Item>
using Both = std::array<Item, 2>;
using Rectangle = Both<Numbers>;  // increasing lists of lines
using Set = std::vector<std::uint64_t>;

inline bool has(const std::uint64_t* set, int i) { return set[i / 64] >> i % 64 & 1; }
inline void add(std::uint64_t* set, int i) { set[i / 64] |= std::uint64_t{1} << i % 64; }
inline void drop(std::uint64_t* set, int i) { set[i / 64] &= ~(std::uint64_t{1} << i % 64); }
inline int count_shared(const std::uint64_t* one, const std::uint64_t* other, int words) {
    int count = 0;
    for (int w = 0; w < words; ++w) count += __builtin_popcountll(one[w] & other[w]);
    return count;
}
Set all_of(int size);

// Concepts and points in turn, each concept holding just the points before it.
struct Sequence {
    int first, length;

    int places(int side) const { return (length + (side == first)) / 2; }
    int side_at(int at_back) const { return at_back ? (first + length - 1) % 2 : first; }
    bool label_at(int at_back) const { return side_at(at_back) != at_back; }
    Sequence without(int at_back) const { return {at_back ? first : 1 - first, length - 1}; }
};

// The first of each group of lines that are equal inside a rectangle, and their ones among those.
struct Untwinned {
    Rectangle lines;
    Both<Numbers> ones;

    // Whether each place can have a line of its own with the ones and zeros that it needs.
    bool degrees_allow(Sequence sequence) const;
};

// A rectangle as bits, both ways. Its lines are numbered by their place in `lines`.
struct Grid {
    Rectangle lines;
    Both<int> words;  // in a line of each side
    Both<Set> bits;

    explicit Grid(Rectangle rectangle);
    int size(int side) const { return lines[side].size(); }
    const std::uint64_t* line(int side, int i) const { return bits[side].data() + static_cast<std::size_t>(i) * words[side]; }
    void set(int side, int i, int j);
    Untwinned without_twins(Both<Set> members, Clock& clock) const;
};

// The whole matrix, as lists.
class Matrix {
public:
    Matrix(Lines rows, Lines columns, Clock& clock);

    Rectangle whole() const;
    Grid grid(Rectangle rectangle);
    // It goes through the ones of the shorter side only.
    Untwinned without_twins(const Numbers& concepts, const Numbers& points);

    const Both<Lines> lines;
    Clock& clock;

private:
    Numbers slot_;  // for each line of one side; zero between uses
};

}  // namespace checker
