// A 0/1 matrix as lists of ones, by row and by column.
#pragma once

#include <algorithm>
#include <memory>
#include <numeric>

#include "common/effort.hpp"
#include "common/memo.hpp"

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
    const std::int64_t* starts = nullptr;
    const int* items = nullptr;
    int count = 0;
    std::shared_ptr<const void> owner;  // of the two arrays

    int size() const { return count; }
    std::int64_t entries() const { return starts[count]; }
    Span operator[](int i) const { return {items + starts[i], items + starts[i + 1]}; }

    // Memory for lists. The items are not cleared, which would be a long step without a tick.
    struct Storage {
        std::vector<std::int64_t> starts;
        std::unique_ptr<int[]> items;
        Storage(int count, std::int64_t entries) : starts(count + 1), items(new int[entries]) {}
    };
    static Lists from(Storage storage) {
        auto held = std::make_shared<Storage>(std::move(storage));
        return {held->starts.data(), held->items.get(), static_cast<int>(held->starts.size()) - 1, held};
    }

    Lists transposed(int width, Effort& effort) const;
    // The first of each group of equal lists.
    Ids distinct(Effort& effort) const;
};

// The key of each of 0, 1, ..., count - 1.
std::vector<Key> keys_of(KeyKind kind, int count, Effort& effort);

class Matrix {
public:
    Matrix(Lists lists, int points) : rows(std::move(lists)), points_(points) {}

    // Writes the columns, unless another search has.
    void prepare(Effort& effort) {
        std::lock_guard held(mutex_);
        if (!columns.owner) columns = rows.transposed(points_, effort);
    }

    Lists rows, columns;

private:
    int points_;
    std::mutex mutex_;
};

}  // namespace kernel
