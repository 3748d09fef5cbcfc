// The distinct rows of a matrix as bitsets, on one point from each group of equal or opposite columns.
// Constant points are left out too. Questions about telling concepts apart see no difference.
#pragma once

#include <unordered_set>

#include "common/matrix.hpp"

namespace kernel {

// Bitsets of one length, end to end.
struct BitRows {
    int words = 0;
    Bits bits;

    BitRows() = default;
    BitRows(std::size_t count, std::size_t length) : words(words_for(length)), bits(count * words) {}
    Word* operator[](int i) { return bits.data() + static_cast<std::size_t>(i) * words; }
    const Word* operator[](int i) const { return bits.data() + static_cast<std::size_t>(i) * words; }
};

struct Dense {
    Ids concepts, points;  // the matrix's number for each of ours
    BitRows rows, columns;

    Dense() = default;
    Dense(Matrix& matrix, Effort& effort) : concepts(matrix.rows.distinct(effort)) {
        matrix.prepare(effort);
        Ids place(matrix.rows.size(), -1);
        for (int h = 0; h < height(); ++h) place[concepts[h]] = h;
        Bits all = all_bits(height());
        columns.words = all.size();
        std::unordered_set<Key, KeyHash> seen{key_of(Bits(all.size()))};
        for (int x = 0; x < matrix.columns.size(); ++x) {
            Bits column(all.size());
            for (int row : matrix.columns[x])
                if (place[row] >= 0) set_bit(column.data(), place[row]);
            effort.pace(cost::entry * matrix.columns[x].size() + cost::search * all.size());
            if (!seen.insert(key_of(side_of(all, column.data(), !has_bit(column.data(), 0)))).second) continue;
            points.push_back(x);
            columns.bits.insert(columns.bits.end(), column.begin(), column.end());
        }
        rows = BitRows(height(), width());
        for (int x = 0; x < width(); ++x) {
            for (int row : matrix.columns[points[x]])
                if (place[row] >= 0) set_bit(rows[place[row]], x);
            effort.pace(cost::search * matrix.columns[points[x]].size());
        }
    }

    int height() const { return static_cast<int>(concepts.size()); }
    int width() const { return static_cast<int>(points.size()); }

    static Key key_of(const Bits& bits) {
        Key key;
        for (Word word : bits) key = {mix(key.low ^ word), mix(key.high + word) ^ key.low};
        return key;
    }
};

}  // namespace kernel
