#include "symmetry/pairs.hpp"

namespace kernel {

namespace {

constexpr int max_kinds = 160, min_rows_per_kind = 2;

HOT_LOOP void count_pairs(const Word* columns, int kinds, int rows, std::uint32_t* table) {
    const int words = words_for(rows), labels = 2 * kinds;
    Ids ones(kinds);
    for (int x = 0; x < kinds; ++x) {
        for (int y = x; y >= 0; --y) {
            int both = count_common(&columns[std::size_t(x) * words], &columns[std::size_t(y) * words], words);
            if (y == x) ones[x] = both;
            const int counts[2][2] = {{rows - ones[x] - ones[y] + both, ones[y] - both}, {ones[x] - both, both}};
            for (int a : {0, 1})
                for (int b : {0, 1})
                    table[(2 * x + a) * labels + 2 * y + b] = table[(2 * y + b) * labels + 2 * x + a] = counts[a][b];
        }
    }
    // Not linear, or else different counts would often have equal sums.
    for (int i = 0; i < labels * labels; ++i) {
        std::uint32_t spread = (table[i] + 1) * 0x9e3779b1;
        spread = (spread ^ spread >> 15) * 0x85ebca77;
        table[i] = spread ^ spread >> 13;
    }
}

HOT_LOOP void multiply(const std::uint32_t* table, const std::uint32_t* colours, std::size_t labels, std::uint32_t* sums) {
    for (std::size_t i = 0; i < labels; ++i) {
        std::uint32_t sum = 0;
        for (std::size_t j = 0; j < labels; ++j) sum += table[i * labels + j] * colours[j];
        sums[i] = sum;
    }
}

}  // namespace

bool PairCounts::pay(bool is_dense, std::int64_t rows, std::int64_t kinds) {
    return is_dense && kinds <= max_kinds && rows >= min_rows_per_kind * kinds;
}

PairCounts::PairCounts(const Reduced& reduced, Effort& effort) : hashed_(4 * reduced.kinds() * reduced.kinds()) {
    count_pairs(reduced.columns().data(), reduced.kinds(), reduced.rows(), hashed_.data());
    effort.spend(hashed_.size() + std::int64_t{reduced.kinds()} * reduced.columns().size() / 2);
}

std::vector<std::uint32_t> PairCounts::weigh(const std::vector<std::uint32_t>& colours) const {
    std::vector<std::uint32_t> sums(colours.size());
    multiply(hashed_.data(), colours.data(), colours.size(), sums.data());
    return sums;
}

}  // namespace kernel
