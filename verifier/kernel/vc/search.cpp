// A dense matrix goes to dense_search.cpp. In a sparse one,
// sets are grouped by their least balanced point, whose smaller side is the narrowest
// filter. For each, the rows are copied to bitsets on the candidates that pass it, and
// rows that agree on all of those count once.
#include "vc/search.hpp"

#include <utility>

#include "common/team.hpp"

namespace kernel {

namespace {

constexpr int max_size = 30;  // 2^size must fit an int
constexpr int dense_bits_per_one = 16;

}  // namespace

VcSearch::VcSearch(std::shared_ptr<Matrix> matrix, int threads, Patience patience)
    : matrix_(std::move(matrix)), patience_(patience), scratch_(threads) {}

void VcSearch::prepare() {
    std::fill(scratch_.begin(), scratch_.end(), Scratch{});
    if (dense_ || !smaller_.empty()) return;
    matrix_->prepare(effort);
    if (std::int64_t{matrix_->rows.size()} * matrix_->columns.size() <= dense_bits_per_one * matrix_->rows.entries()) {
        dense_ = std::make_unique<DenseVcSearch>(*matrix_, scratch_.size(), patience_, effort);
        return;
    }
    concepts_ = matrix_->rows.distinct(effort);
    is_concept_.assign(matrix_->rows.size(), false);
    ones_.assign(matrix_->columns.size(), 0);
    for (int row : concepts_) {
        is_concept_[row] = true;
        for (int point : matrix_->rows[row]) ++ones_[point];
        effort.pace(cost::entry * (matrix_->rows[row].size() + 1));
    }
    auto smaller = [&](int point) { return std::min<int>(ones_[point], concepts_.size() - ones_[point]); };
    order_ = matrix_->columns.distinct(effort);
    effort.sort(order_.begin(), order_.end(), [&](int a, int b) { return std::pair(smaller(b), a) < std::pair(smaller(a), b); });
    rank_.assign(ones_.size(), ones_.size());
    for (int point : order_) {
        rank_[point] = smaller_.size();
        smaller_.push_back(smaller(point));
    }
}

Answer VcSearch::decide(int size, Ids& shattered) {
    if (size > max_size) return Answer::no;
    if (dense_) return dense_->decide(size, shattered);
    int& start = refuted_positions_[size];
    auto balanced = [size](int smaller) { return smaller >= 1 << (size - 1); };
    int end = std::partition_point(smaller_.begin(), smaller_.end(), balanced) - smaller_.begin();
    if (size == 1 && end > 0) return shattered = {order_[0]}, Answer::yes;
    std::vector<Ids> found(end - start);
    FirstBranch first = first_branch(found.size(), scratch_.size(), effort, [&](std::size_t i, int worker, Effort& own) {
        return with_last_point(start + i, size, scratch_[worker], own, found[i]);
    });
    start += first.index;
    if (first.answer == Answer::yes) shattered = found[first.index];
    return first.answer;
}

Answer VcSearch::with_last_point(int position, int size, Scratch& scratch, Effort& own, Ids& shattered) const {
    Ids &per_point = scratch.per_point, &per_row = scratch.per_row;
    per_point.resize(rank_.size());
    per_row.resize(is_concept_.size());
    int last = order_[position], need = 1 << (size - 2), total = concepts_.size();
    Ids touched, points{last};
    for (int row : matrix_->columns[last]) {
        if (!is_concept_[row]) continue;
        for (int point : matrix_->rows[row])
            if (rank_[point] < position && per_point[point]++ == 0) touched.push_back(point);
        own.spend(cost::entry * matrix_->rows[row].size());
    }
    for (int point : touched) {
        int both = std::exchange(per_point[point], 0);
        int neither = total - ones_[last] - ones_[point] + both;
        if (std::min({both, ones_[last] - both, ones_[point] - both, neither}) >= need) points.push_back(point);
    }
    if (static_cast<int>(points.size()) < size) return Answer::no;
    own.sort(points.begin(), points.end(), [&](int a, int b) { return rank_[a] > rank_[b]; });

    // Rows are grouped by their pattern on the points. Groups are refined one point at a time,
    // and numbered as they appear, which also keeps the rows of the first points together.
    Ids rows, group_size{total}, split_into{0}, split_by{-1};
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (int row : matrix_->columns[points[i]]) {
            if (!is_concept_[row]) continue;
            int group = per_row[row];
            if (group == 0) rows.push_back(row);
            if (split_by[group] != static_cast<int>(i)) {
                split_by[group] = i;
                split_into[group] = group_size.size();
                group_size.push_back(0);
                split_into.push_back(0);
                split_by.push_back(-1);
            }
            --group_size[group];
            ++group_size[per_row[row] = split_into[group]];
        }
        own.spend(cost::search * matrix_->columns[points[i]].size());
    }
    Ids bit_of(group_size.size(), -1);
    int bits = 0;
    for (int row : rows)
        if (bit_of[per_row[row]] < 0) bit_of[per_row[row]] = bits++;
    bits += group_size[0] > 0;  // the rows that hold none of the points
    int words = words_for(bits);
    auto copy = std::make_shared<Columns>();
    copy->bits.words = words;
    Bits& columns = copy->bits.bits;
    columns.reserve(points.size() * words);
    for (std::size_t i = 0; i < points.size(); ++i) {
        columns.resize((i + 1) * words);
        for (int row : matrix_->columns[points[i]])
            if (is_concept_[row]) set_bit(&columns[i * words], bit_of[per_row[row]]);
        own.pace(words + cost::search * matrix_->columns[points[i]].size());
    }
    for (int row : rows) per_row[row] = 0;

    copy->slot.resize(points.size());
    std::iota(copy->slot.begin(), copy->slot.end(), 0);
    Cells cells(copy, bits, Ids(copy->slot.rbegin(), copy->slot.rend()));
    Extension extension(size, own);
    Answer answer = extension.choose(cells, {}, points.size() - 1, size);
    for (int i : extension.chosen) shattered.push_back(points[i]);
    return answer;
}

}  // namespace kernel
