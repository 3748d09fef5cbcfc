#include "table.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace checker {

void transpose(Lines rows, int points, std::int64_t* starts, int* items, Clock& clock) {
    std::fill_n(starts, points + 1, 0);
    for (int row = 0; row < rows.count; ++row) {
        for (int point : rows[row]) ++starts[point + 1];
        clock.pass(rows[row].size());
    }
    std::partial_sum(starts, starts + points + 1, starts);
    std::vector<std::int64_t> next(starts, starts + points);
    for (int row = 0; row < rows.count; ++row) {
        for (int point : rows[row]) items[next[point]++] = row;
        clock.pass(rows[row].size());
    }
}

Numbers distinct(Lines rows, Clock& clock) {
    auto bytes = [&](int row) {
        return std::string_view(reinterpret_cast<const char*>(rows[row].first), rows[row].size() * sizeof(int));
    };
    RowIndex index(rows.count);
    Numbers firsts;
    for (int row = 0; row < rows.count; ++row) {
        auto is_equal = [&](int other) { return bytes(other) == bytes(row); };
        if (index.find(std::hash<std::string_view>()(bytes(row)), is_equal, row) == row) firsts.push_back(row);
        clock.pass(rows[row].size());
    }
    return firsts;
}

void write_text(Lines rows, const std::function<void(std::string_view)>& write, Clock& clock) {
    constexpr int piece_size = 1 << 16, longest_number = 11;
    std::vector<char> piece(piece_size + longest_number + 1);
    char* end = piece.data();
    auto flush = [&] {
        write({piece.data(), static_cast<std::size_t>(end - piece.data())});
        end = piece.data();
        clock.pass(piece_size);
    };
    auto close_with = [&](char separator) {
        *end++ = separator;
        if (end - piece.data() >= piece_size) flush();
    };
    for (int row = 0; row < rows.count; ++row) {
        for (const int& point : rows[row]) {
            if (&point != rows[row].first) close_with(' ');
            end = std::to_chars(end, end + longest_number, point).ptr;
        }
        close_with('\n');
    }
    flush();
}

}  // namespace checker
