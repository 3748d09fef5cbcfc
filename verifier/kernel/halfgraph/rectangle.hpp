// Submatrices for the half-graph search, without twins, as lists or as bitsets.
#pragma once

#include <array>
#include <memory>

#include "common/effort.hpp"
#include "common/matrix.hpp"

namespace kernel {

// A side is 0 for concepts and 1 for points. A line is a row or a column.
template <class T>
using Sides = std::array<T, 2>;

// A dense copy of some rows and columns, held both ways.
struct Block {
    Sides<Ids> ids;
    Sides<int> width;  // words in a line of each side
    Sides<Bits> bits;

    Block(Sides<Ids> lines, Effort& effort);
    const Word* line(int side, int i) const { return &bits[side][static_cast<std::size_t>(i) * width[side]]; }
    void set(int side, int i, int j);
};

// The first of each group of lines that are equal inside the rectangle, and their ones.
struct Distinct {
    Sides<Ids> lines, ones;
    int size(int side) const { return static_cast<int>(lines[side].size()); }
};

class Reducer {
public:
    Reducer(const Matrix& matrix, Effort& effort) : matrix_(matrix), effort_(effort) {}
    void prepare();

    // Lines are numbered as in the matrix. The cost depends on the shorter list only.
    Distinct distinct(const Ids& concepts, const Ids& points);
    Block block(const Distinct& rectangle);

    // Lines are numbered as in the block, and twins are cleared from `members`.
    Distinct distinct(const Block& block, Sides<Bits>& members);
    Block block(const Block& outer, const Sides<Bits>& members, const Distinct& rectangle);

    const Lists& lists(int side) const { return side ? matrix_.columns : matrix_.rows; }

private:
    Span ones_for(int side, int line, const Ids& across);
    void start_table(std::size_t entries);
    bool is_new(Word hash);

    const Matrix& matrix_;
    Effort& effort_;
    Ids slot_;  // scratch for each line of either side, all zero between uses
    Ids looked_up_;
    std::vector<Word> hashes_, table_;
};

}  // namespace kernel
