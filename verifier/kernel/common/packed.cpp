#include "common/packed.hpp"

namespace kernel {

namespace {

constexpr int max_bits_per_one = 24;

// Swaps the two blocks off the diagonal of each square with sides of 2 * Half.
template <int Half>
inline void swap_blocks(Word* words, Word low_halves) {
    for (int start = 0; start < 64; start += 2 * Half) {
        for (int i = start; i < start + Half; ++i) {
            Word differing = (words[i] >> Half ^ words[i + Half]) & low_halves;
            words[i] ^= differing << Half;
            words[i + Half] ^= differing;
        }
    }
}

HOT_LOOP void swap_all_blocks(Word* words) {
    swap_blocks<32>(words, 0x00000000ffffffff);
    swap_blocks<16>(words, 0x0000ffff0000ffff);
    swap_blocks<8>(words, 0x00ff00ff00ff00ff);
    swap_blocks<4>(words, 0x0f0f0f0f0f0f0f0f);
    swap_blocks<2>(words, 0x3333333333333333);
    swap_blocks<1>(words, 0x5555555555555555);
}

}  // namespace

void transpose(Word* words) { swap_all_blocks(words); }

PackedRows::PackedRows(const Matrix& matrix, Effort& effort)
    : lists_(matrix.rows), columns_(matrix.columns), points_(matrix.columns.size()) {
    std::int64_t words = static_cast<std::int64_t>(lists_.size()) * words_for(points_);
    if (64 * words > max_bits_per_one * lists_.entries()) {
        rank_points(effort);
        return;
    }
    words_ = words_for(points_);

    bits_.reserve(words);
    for (int row = 0; row < lists_.size(); ++row) {
        bits_.resize(bits_.size() + words_);
        for (int point : lists_[row]) set_bit(&bits_[bits_.size() - words_], point);
        effort.pace(cost::entry * lists_[row].size() + words_);
    }
}

void PackedRows::rank_points(Effort& effort) {
    point_at_.resize(points_);
    std::iota(point_at_.begin(), point_at_.end(), 0);
    effort.sort(point_at_.begin(), point_at_.end(),
                [&](int a, int b) { return std::pair(columns_[b].size(), a) < std::pair(columns_[a].size(), b); });
    rank_of_.resize(points_);
    Lists::Storage ranks(lists_.size(), lists_.entries());
    std::copy_n(lists_.starts, lists_.size(), ranks.starts.begin() + 1);  // each moves on to the start of the next
    for (int rank = 0; rank < points_; ++rank) {
        rank_of_[point_at_[rank]] = rank;
        Span column = columns_[point_at_[rank]];
        for (int row : column) ranks.items[ranks.starts[row + 1]++] = rank;
        effort.pace(cost::search * (column.size() + 1));
    }
    ranks_ = Lists::from(std::move(ranks));
}

int PackedRows::ranks_with(int ones) const {
    auto has_enough = [&](int point) { return columns_[point].size() >= ones; };
    return std::partition_point(point_at_.begin(), point_at_.end(), has_enough) - point_at_.begin();
}

void PackedRows::columns(const int* rows, int count, int w, Square& square) const {
    for (int i = 0; i < count; ++i) square[i] = bits(rows[i])[w];
    std::fill(square.begin() + count, square.end(), 0);
    transpose(square.data());
}

}  // namespace kernel
