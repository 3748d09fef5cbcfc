// A 0/1 matrix as lists of ones, by row and by column.
#pragma once

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "common/bits.hpp"

namespace kernel {

struct Span {
    const int *first, *last;
    const int* begin() const { return first; }
    const int* end() const { return last; }
    int size() const { return static_cast<int>(last - first); }
    bool contains(int id) const { return std::binary_search(first, last, id); }
};

// Sorted lists laid end to end.
struct Lists {
    std::vector<std::int64_t> starts;
    Ids items;

    int size() const { return static_cast<int>(starts.size()) - 1; }
    Span operator[](int i) const { return {items.data() + starts[i], items.data() + starts[i + 1]}; }

    Lists transposed(int width) const {
        Lists result{std::vector<std::int64_t>(width + 1), Ids(items.size())};
        for (int item : items) ++result.starts[item + 1];
        std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
        std::vector<std::int64_t> next = result.starts;
        for (int i = 0; i < size(); ++i)
            for (int item : (*this)[i]) result.items[next[item]++] = i;
        return result;
    }

    // The first of each group of equal lists.
    Ids distinct() const {
        std::unordered_set<Key, KeyHash> seen(size());
        Ids firsts;
        for (int i = 0; i < size(); ++i) {
            Key key;
            for (int item : (*this)[i]) key += Key::of(row_kind, item);
            if (seen.insert(key).second) firsts.push_back(i);
        }
        return firsts;
    }
};

struct Matrix {
    Lists rows, columns;
    Matrix(Lists lists, int points) : rows(std::move(lists)), columns(rows.transposed(points)) {}
};

}  // namespace kernel
