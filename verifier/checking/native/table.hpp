// Operations on the whole matrix.
#pragma once

#include <string_view>

#include "basics.hpp"

namespace checker {

// `starts` has room for points + 1 numbers, and `items` for all the ones.
void transpose(Lines rows, int points, std::int64_t* starts, int* items, Clock& clock);

// The first of each group of equal rows.
Numbers distinct(Lines rows, Clock& clock);

// The rows as the text that the digest is taken of, a piece at a time.
void write_text(Lines rows, const std::function<void(std::string_view)>& write, Clock& clock);

// Rows by a hash, in a table with open addressing. A hash only ever proposes a row.
class RowIndex {
public:
    static constexpr int none = -1;
    explicit RowIndex(std::size_t rows) : slots_(2 * rows + 1) {}

    // The first row with this hash that `accept` takes. If there is none, `otherwise` is stored and returned.
    template <class Accept>
    int find(std::uint64_t hash, Accept accept, int otherwise = none) {
        for (std::size_t at = hash % slots_.size();; at = at + 1 == slots_.size() ? 0 : at + 1) {
            Slot& slot = slots_[at];
            if (slot.row == none) return (slot = {hash, otherwise}).row;
            if (slot.hash == hash && accept(slot.row)) return slot.row;
        }
    }

private:
    struct Slot {
        std::uint64_t hash = 0;
        int row = none;
    };
    std::vector<Slot> slots_;
};

}  // namespace checker
