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

PackedRows::PackedRows(const Matrix& matrix, Effort& effort) : lists_(matrix.rows), points_(matrix.columns.size()) {
    std::int64_t words = static_cast<std::int64_t>(lists_.size()) * words_for(points_);
    if (64 * words > max_bits_per_one * lists_.entries()) return;
    words_ = words_for(points_);

    bits_.reserve(words);
    for (int row = 0; row < lists_.size(); ++row) {
        bits_.resize(bits_.size() + words_);
        for (int point : lists_[row]) set_bit(&bits_[bits_.size() - words_], point);
        effort.pace(cost::entry * lists_[row].size() + words_);
    }
}

void PackedRows::columns(const int* rows, int count, int w, Square& square) const {
    for (int i = 0; i < count; ++i) square[i] = bits(rows[i])[w];
    std::fill(square.begin() + count, square.end(), 0);
    transpose(square.data());
}

}  // namespace kernel
