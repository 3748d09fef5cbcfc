#include "vc/cells.hpp"

#include "common/packed.hpp"

namespace kernel {

Cells::Cells(std::shared_ptr<const Columns> columns, int rows, Ids points)
    : candidates(std::move(points)), owned_(std::move(columns)), columns_(owned_.get()) {
    add_cell(0, rows);
}

void Cells::add_cell(int first_word, int rows) {
    for (Word bits : all_bits(rows)) pieces_.push_back({first_word++, bits});
    cells_.push_back({used_pieces_, static_cast<int>(pieces_.size()), rows});
    used_pieces_ = pieces_.size();
    rows_ += rows;
}

void Cells::cut(const Cells& parent, int position, int need, int wanted, Effort& effort) {
    columns_ = parent.columns_;
    rows_ = parent.rows_;
    candidates.assign(parent.candidates.begin(), parent.candidates.begin() + position);
    cells_.clear();
    pieces_.resize(std::max<std::size_t>(pieces_.size(), std::min(2 * parent.used_pieces_, rows_) + 1));
    effort.spend(position + cut_cells(parent, (*columns_)[parent.candidates[position]], need, wanted, effort));
}

// Cuts the cells one at a time, and stops once too few candidates are left. Returns the work.
HOT_LOOP std::int64_t Cells::cut_cells(const Cells& parent, const Word* chosen, int need, int wanted, Effort& effort) {
    const Columns& columns = *columns_;
    std::int64_t work = 0, paced = 0;
    int used = 0;
    for (const Cell& cell : parent.cells_) {
        Cell halves[2];
        for (bool label : {false, true}) {
            Cell half{used, used, 0};
            for (int p = cell.first; p < cell.last; ++p) {
                Word bits = parent.pieces_[p].bits & (chosen[parent.pieces_[p].word] ^ flip_for(label));
                pieces_[used] = {parent.pieces_[p].word, bits};
                used += bits != 0;
                half.size += popcount(bits);
            }
            half.last = used;
            halves[label] = half;
        }
        if (halves[1].size < halves[0].size) std::swap(halves[0], halves[1]);
        work += 2 * (cell.last - cell.first);
        for (const Cell half : halves) {
            cells_.push_back(half);
            if (effort.stops_after(work - std::exchange(paced, work))) return work;
            std::size_t kept = 0;
            for (int candidate : candidates) {
                const Word* ones = columns[candidate];
                int with = 0, without = 0, p = half.first;
                for (; p < half.last && std::min(with, without) < need; ++p) {
                    const Piece& piece = pieces_[p];
                    with += popcount(piece.bits & ones[piece.word]);
                    without += popcount(piece.bits & ~ones[piece.word]);
                }
                work += p - half.first + 1;
                candidates[kept] = candidate;
                kept += std::min(with, without) >= need;
            }
            candidates.resize(static_cast<int>(kept) < wanted ? 0 : kept);
            if (candidates.empty()) return work;
        }
    }
    used_pieces_ = used;
    if (need > 1) std::sort(cells_.begin(), cells_.end(), [](const Cell& a, const Cell& b) { return a.size < b.size; });
    return work;
}

std::int64_t Cells::cost_of_compacting(int count) const {
    std::int64_t squares = std::int64_t{used_pieces_} * words_for(count);
    return 2 * PackedRows::square_cost * squares + std::int64_t{2 * cost::sorted} * rows_ + columns_->slot.size();
}

// The first candidate is the highest bit of the first word, so that rows sort by it.
BitRows Cells::rows_of(const Cell& cell, int count, Effort& effort) const {
    BitRows rows(cell.size, count);
    for (int p = cell.first, done = 0; p < cell.last; done += popcount(pieces_[p++].bits)) {
        for (int w = 0; w < rows.words; ++w) {
            PackedRows::Square square{};
            for (int i = 0; i < 64 && 64 * w + i < count; ++i)
                square[63 - i] = (*columns_)[candidates[64 * w + i]][pieces_[p].word];
            transpose(square.data());
            int row = done;
            for (Word rest = pieces_[p].bits; rest; rest &= rest - 1) rows[row++][w] = square[__builtin_ctzll(rest)];
        }
        effort.pace(PackedRows::square_cost * rows.words);
    }
    return rows;
}

Cells Cells::compacted(int count, Effort& effort) const {
    Cells copy;
    copy.candidates.assign(candidates.begin(), candidates.begin() + count);
    int words = words_for(count);
    std::vector<PackedRows::Square> squares;  // `words` of them for each 64 rows
    for (const Cell& cell : cells_) {
        BitRows rows = rows_of(cell, count, effort);
        std::vector<std::pair<Word, int>> order(cell.size);  // with the first word at hand
        for (int row = 0; row < cell.size; ++row) order[row] = {rows[row][0], row};
        auto before = [&](const auto& a, const auto& b) {
            if (a.first != b.first) return a.first < b.first;
            return std::lexicographical_compare(rows[a.second], rows[a.second] + words, rows[b.second], rows[b.second] + words);
        };
        effort.sort(order.begin(), order.end(), before);
        order.erase(std::unique(order.begin(), order.end(), [&](auto a, auto b) { return !before(a, b); }), order.end());
        copy.add_cell(squares.size() / words, order.size());
        for (std::size_t i = 0; i < order.size(); ++i) {
            if (i % 64 == 0) squares.resize(squares.size() + words);
            for (int w = 0; w < words; ++w) squares[squares.size() - words + w][i % 64] = rows[order[i].second][w];
            effort.pace(cost::search * words);
        }
    }
    auto columns = std::make_shared<Columns>(Columns{BitRows(count, 64 * (squares.size() / words)), Ids(columns_->slot.size())});
    for (int i = 0; i < count; ++i) columns->slot[candidates[i]] = i;
    for (std::size_t s = 0; s < squares.size(); ++s) {
        transpose(squares[s].data());
        int first = 64 * (s % words);
        for (int i = 0; i < 64 && first + i < count; ++i) columns->bits[first + i][s / words] = squares[s][63 - i];
        effort.pace(PackedRows::square_cost);
    }
    copy.owned_ = columns;
    copy.columns_ = columns.get();
    std::sort(copy.cells_.begin(), copy.cells_.end(), [](const Cell& a, const Cell& b) { return a.size < b.size; });
    effort.spend(cost_of_compacting(count));
    return copy;
}

}  // namespace kernel
