#include "symmetry/reduced.hpp"

namespace kernel {

namespace {

constexpr int planes = 8;  // on bits, the value of a row is so many bits of its hash
constexpr int cost_per_row = 4, cost_per_strip = 4, cost_of_tables = 1024;

HOT_LOOP Word weigh(const Word* column, const Word* plane_bits, std::size_t words) {
    std::array<Word, planes> counts{};
    for (std::size_t w = 0; w < words; ++w)
        for (int plane = 0; plane < planes; ++plane) counts[plane] += popcount(column[w] & plane_bits[planes * w + plane]);
    Word sum = 0;
    for (int plane = 0; plane < planes; ++plane) sum += counts[plane] * mix(plane);
    return sum;
}

// For each 64 rows, a word for each of the low bits of their hashes.
Bits planes_of(const Hashes& hashes) {
    constexpr Word low_bits = 0x0101010101010101, gather_low_bits = 0x0102040810204080;
    Bits result(planes * words_for(hashes.size()));
    for (std::size_t first = 0; first < hashes.size(); first += 8) {
        Word bytes = 0;
        for (std::size_t i = first; i < std::min(first + 8, hashes.size()); ++i) bytes |= (hashes[i] & 255) << 8 * (i - first);
        for (int plane = 0; plane < planes; ++plane)
            result[planes * (first / 64) + plane] |= (bytes >> plane & low_bits) * gather_low_bits >> 56 << first % 64;
    }
    return result;
}

}  // namespace

std::int64_t Reduced::cost_of_passes(const PackedRows& packed, int rows, int points, std::int64_t ones) {
    if (packed.is_dense())
        return std::int64_t{cost_per_row} * rows + (2 * std::int64_t{cost_per_strip} * rows + cost_of_tables) * words_for(points);
    return cost_per_row * rows + cost::entry * std::max(ones, packed.lists().entries() / packed.lists().size() * rows);
}

Reduced::Reduced(const PackedRows& packed, const Ids& rows, bool flips, Ids& per_point, Effort& effort)
    : effort_(effort), is_dense_(packed.is_dense()), rows_(rows.size()), words_(words_for(rows_)) {
    per_point.resize(packed.points());
    if (is_dense_) copy_bits(packed, rows, flips);
    else copy_lists(packed.lists(), rows, flips, per_point);
}

// Equal columns have equal sums, and those of opposite columns add up to `total`. Returns the point that stands for each kind.
Ids Reduced::sort_into_kinds(std::vector<Column> columns, Word total, bool flips) {
    for (Column& column : columns) {
        column.flip = flips && total - column.sum < column.sum;
        if (column.flip) column.sum = total - column.sum;
    }
    effort_.sort(columns.begin(), columns.end(), [](auto& a, auto& b) { return a.sum < b.sum; });
    Ids firsts;
    const Column* first = nullptr;
    for (const Column& column : columns) {
        if (column.sum == 0 || column.sum == total) continue;
        if (!first || first->sum != column.sum) {
            first = &column;
            firsts.push_back(column.point);
        }
        members_.push_back({column.point, static_cast<int>(firsts.size()) - 1, column.flip != first->flip});
    }
    effort_.sort(members_.begin(), members_.end(), [](auto& a, auto& b) { return a.point < b.point; });
    effort_.spend(2 * cost::sorted * columns.size());
    kinds_ = firsts.size();
    return firsts;
}

void Reduced::copy_bits(const PackedRows& packed, const Ids& rows, bool flips) {
    // A word of a column is hashed by halves, in a way that adds up over its bits and loses none of them.
    auto hash = [](Word bits, Word weight) { return (bits & 0xffffffff) * weight + (bits >> 32) * mix(weight); };
    std::vector<Column> columns;
    for (int point = 0; point < packed.points(); ++point) columns.push_back({0, point});
    std::vector<PackedRows::Square> squares;
    squares.reserve(words_ * packed.words());
    Word total = 0;
    for (std::size_t word = 0; word < words_; ++word) {
        int count = std::min<std::size_t>(64, rows_ - 64 * word);
        Word weight = mix(word);
        total += hash(~Word{0} >> (64 - count), weight);
        for (int w = 0; w < packed.words(); ++w) packed.columns(&rows[64 * word], count, w, squares.emplace_back());
        for (Column& column : columns)
            column.sum += hash(squares[word * packed.words() + column.point / 64][column.point % 64], weight);
        effort_.spend(PackedRows::square_cost * packed.words());
    }
    Ids firsts = sort_into_kinds(std::move(columns), total, flips);

    columns_.resize(kinds_ * words_);
    strips_.resize(words_for(kinds_) * 64 * words_);
    for (std::size_t word = 0; word < words_; ++word) {
        for (int kind = 0; kind < kinds_; ++kind) {
            Word bits = squares[word * packed.words() + firsts[kind] / 64][firsts[kind] % 64];
            columns_[kind * words_ + word] = strips_[64 * (kind / 64 * words_ + word) + kind % 64] = bits;
        }
        for (int strip = 0; strip < words_for(kinds_); ++strip) transpose(&strips_[64 * (strip * words_ + word)]);
        effort_.spend(PackedRows::square_cost * words_for(kinds_));
    }
}

void Reduced::copy_lists(const Lists& lists, const Ids& rows, bool flips, Ids& per_point) {
    std::vector<Column> columns;
    Word total = 0;
    for (int row : rows) {
        Word hash = mix(row);
        total += hash;
        for (int point : lists[row]) {
            if (per_point[point] == 0) {
                columns.push_back({0, point});
                per_point[point] = columns.size();
            }
            columns[per_point[point] - 1].sum += hash;
        }
        effort_.spend(cost::entry * lists[row].size() + cost_per_row);
    }
    for (const Column& column : columns) per_point[column.point] = 0;
    Ids firsts = sort_into_kinds(std::move(columns), total, flips);

    for (int kind = 0; kind < kinds_; ++kind) per_point[firsts[kind]] = kind + 1;
    for (int row : rows) {
        for (int point : lists[row])
            if (per_point[point]) held_.push_back(per_point[point] - 1);
        ends_.push_back(held_.size());
        effort_.spend(cost::entry * lists[row].size() + cost_per_row);
    }
    for (int point : firsts) per_point[point] = 0;
}

Hashes Reduced::sum_rows(const Hashes& weights) const {
    Hashes sums(rows_);
    for (std::size_t row = 0, at = 0; !is_dense_ && row < rows_; ++row) {
        effort_.spend(ends_[row] - at);
        Word sum = 0;
        for (; at < ends_[row]; ++at) sum += weights[held_[at]];
        sums[row] = sum;
    }
    for (int strip = 0; is_dense_ && strip < words_for(kinds_); ++strip) {
        Word tables[8][256];  // for each byte of the strip, the sum for each value that it can have
        for (int byte = 0; byte < 8; ++byte) {
            tables[byte][0] = 0;
            for (int bit = 0, kind = 64 * strip + 8 * byte; bit < 8 && kind < kinds_; ++bit, ++kind)
                for (int lower = 0; lower < 1 << bit; ++lower)
                    tables[byte][lower + (1 << bit)] = tables[byte][lower] + weights[kind];
        }
        const Word* bits = &strips_[64 * strip * words_];
        for (std::size_t row = 0; row < rows_; ++row) {
            Word sum = 0;
            for (int byte = 0; byte < 8; ++byte) sum += tables[byte][bits[row] >> 8 * byte & 255];
            sums[row] += sum;
        }
        effort_.spend(cost_per_strip * rows_ + cost_of_tables);
    }
    effort_.spend(cost_per_row * rows_);
    return sums;
}

Hashes Reduced::sum_columns(const Hashes& of_rows) const {
    Hashes sums(kinds_ + 1);
    if (is_dense_) {
        Bits plane_bits = planes_of(of_rows);
        for (int kind = 0; kind < kinds_; ++kind) {
            sums[kind] = weigh(&columns_[kind * words_], plane_bits.data(), words_);
            effort_.spend(cost_per_strip * words_);
        }
        sums.back() = weigh(all_bits(rows_).data(), plane_bits.data(), words_);
        return sums;
    }
    for (std::size_t row = 0, at = 0; row < rows_; ++row) {
        effort_.spend(ends_[row] - at);
        for (; at < ends_[row]; ++at) sums[held_[at]] += of_rows[row];
        sums.back() += of_rows[row];
    }
    return sums;
}

}  // namespace kernel
