// The chosen points cut the concepts into cells, one per pattern. With r points still to
// come, each of them must leave 2^(r-1) concepts on both sides of every cell. A point that
// fails this is in no shattered superset, so the list of candidates only shrinks.
//
// Sets are grouped by their least balanced point, whose smaller side is the narrowest
// filter. For each, the rows are copied to bitsets on the candidates that pass it, and
// rows that agree on all of those count once.
#include "vc/search.hpp"

#include <utility>

#include "common/team.hpp"

namespace kernel {

namespace {

constexpr int max_size = 30;  // 2^size must fit an int

struct Piece {
    int word;
    Word bits;
};

// Cells hold only their nonzero words.
struct Cell {
    int first, last, size;
};

struct Level {
    std::vector<Piece> pieces;
    std::vector<Cell> cells;  // smallest first, as those reject the most
    Ids candidates;
};

class Extension {
public:
    Extension(const Bits& columns, int words, int count, Effort& effort)
        : columns_(columns), words_(words), levels_(count + 1), effort_(effort) {}

    // Column 0 is chosen first.
    Answer run(int rows, int candidates, Ids& chosen) {
        Level& root = levels_.back();
        for (Word bits : all_bits(rows)) root.pieces.push_back({static_cast<int>(root.pieces.size()), bits});
        root.cells = {{0, words_, rows}};
        root.candidates.resize(candidates);
        std::iota(root.candidates.rbegin(), root.candidates.rend(), 0);
        return choose(levels_.size() - 1, candidates - 1, chosen);
    }

private:
    const Word* column(int i) const { return &columns_[static_cast<std::size_t>(i) * words_]; }

    // Takes the candidate at `position`, and then `remaining - 1` of those before it.
    Answer choose(int remaining, int position, Ids& chosen) {
        const Level& level = levels_[remaining];
        if (remaining > 1) {
            Level& next = levels_[remaining - 1];
            effort_.spend(narrow(level, position, next, remaining - 1));
            if (effort_.exhausted()) return Answer::unknown;
            Answer answer = Answer::no;
            for (int i = remaining - 2; answer == Answer::no && i < static_cast<int>(next.candidates.size()); ++i)
                answer = choose(remaining - 1, i, chosen);
            if (answer != Answer::yes) return answer;
        }
        chosen.push_back(level.candidates[position]);
        return Answer::yes;
    }

    // Cuts the cells one at a time, and stops once too few candidates are left. Returns the work.
    HOT_LOOP std::int64_t narrow(const Level& level, int position, Level& next, int remaining) {
        const Word* chosen = column(level.candidates[position]);
        int need = 1 << (remaining - 1);
        std::int64_t work = position, paced = 0;
        next.candidates.assign(level.candidates.begin(), level.candidates.begin() + position);
        next.cells.clear();
        next.pieces.resize(std::max(next.pieces.size(), 2 * level.pieces.size()));
        int used = 0;
        for (const Cell& cell : level.cells) {
            Cell halves[2];
            for (bool label : {false, true}) {
                Cell& half = halves[label] = {used, used, 0};
                for (int p = cell.first; p < cell.last; ++p) {
                    Word bits = level.pieces[p].bits & (chosen[level.pieces[p].word] ^ flip_for(label));
                    next.pieces[used] = {level.pieces[p].word, bits};
                    used += bits != 0;
                    half.size += popcount(bits);
                }
                half.last = used;
            }
            if (halves[1].size < halves[0].size) std::swap(halves[0], halves[1]);
            work += 2 * (cell.last - cell.first);
            for (const Cell& half : halves) {
                next.cells.push_back(half);
                if (effort_.stops_after(work - std::exchange(paced, work))) return work;
                std::size_t kept = 0;
                for (int candidate : next.candidates) {
                    const Word* ones = column(candidate);
                    int with = 0, without = 0, p = half.first;
                    for (; p < half.last && std::min(with, without) < need; ++p) {
                        const Piece& piece = next.pieces[p];
                        with += popcount(piece.bits & ones[piece.word]);
                        without += popcount(piece.bits & ~ones[piece.word]);
                    }
                    work += p - half.first + 1;
                    next.candidates[kept] = candidate;
                    kept += std::min(with, without) >= need;
                }
                next.candidates.resize(static_cast<int>(kept) < remaining ? 0 : kept);
                if (next.candidates.empty()) return work;
            }
        }
        std::sort(next.cells.begin(), next.cells.end(), [](const Cell& a, const Cell& b) { return a.size < b.size; });
        return work;
    }

    const Bits& columns_;
    int words_;
    std::vector<Level> levels_;  // by the number of points still to choose
    Effort& effort_;
};

}  // namespace

VcSearch::VcSearch(std::shared_ptr<Matrix> matrix, int threads) : matrix_(std::move(matrix)), scratch_(threads) {}

void VcSearch::prepare() {
    std::fill(scratch_.begin(), scratch_.end(), Scratch{});
    if (!smaller_.empty()) return;
    matrix_->prepare(effort);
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
    Bits columns;
    columns.reserve(points.size() * words);
    for (std::size_t i = 0; i < points.size(); ++i) {
        columns.resize((i + 1) * words);
        for (int row : matrix_->columns[points[i]])
            if (is_concept_[row]) set_bit(&columns[i * words], bit_of[per_row[row]]);
        own.pace(words + cost::search * matrix_->columns[points[i]].size());
    }
    for (int row : rows) per_row[row] = 0;

    Ids chosen;
    Answer answer = Extension(columns, words, size, own).run(bits, points.size(), chosen);
    for (int i : chosen) shattered.push_back(points[i]);
    return answer;
}

}  // namespace kernel
