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
        for (std::size_t at = home(hash);; at = after(at)) {
            Slot& slot = slots_[at];
            if (slot.row == none) return (slot = {hash, otherwise}).row;
            if (slot.hash == hash && accept(slot.row)) return slot.row;
        }
    }

    // The first row with this hash, or `none`.
    int first_with(std::uint64_t hash) const {
        std::size_t at = home(hash);
        while (slots_[at].row != none && slots_[at].hash != hash) at = after(at);
        return slots_[at].row;
    }
    void fetch_early(std::uint64_t hash) const { __builtin_prefetch(&slots_[home(hash)]); }

private:
    std::size_t home(std::uint64_t hash) const { return (hash * 0x9e3779b97f4a7c15 >> 32) * slots_.size() >> 32; }
    std::size_t after(std::size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }

    struct Slot {
        std::uint64_t hash = 0;
        int row = none;
    };
    std::vector<Slot> slots_;
};

}  // namespace checker
