#include "vc/dense_search.hpp"

#include "common/team.hpp"

namespace kernel {

namespace {

constexpr std::int64_t least_cells = 1 << 19;  // a smaller matrix is shown as much patience

}  // namespace

DenseVcSearch::DenseVcSearch(Matrix& matrix, int threads, Patience patience, Effort& effort)
    : matrix_(matrix), threads_(threads), effort_(effort), dense_(matrix, effort), patience_(patience) {
    if (dense_.width() == 0) return;
    Ids points(dense_.width());
    std::iota(points.begin(), points.end(), 0);
    for (int x : points) {
        int ones = count_common(dense_.columns[x], dense_.columns[x], dense_.columns.words);
        smaller_.push_back(std::min(ones, dense_.height() - ones));
        effort.pace(dense_.columns.words);
    }
    auto columns = std::make_shared<Columns>(Columns{std::move(dense_.columns), points});
    effort.sort(points.begin(), points.end(),
                [&](int a, int b) { return std::pair(smaller_[b], a) < std::pair(smaller_[a], b); });
    root_ = Cells(columns, dense_.height(), points).compacted(points.size(), effort);
    ends_ = group_.gather_orbits(root_.candidates, effort);
    greedy_ = greedy_set();
    if (patience == 0) find_symmetries();
}

// Takes the most balanced point that splits every cell, while there is one.
Ids DenseVcSearch::greedy_set() {
    Ids points;
    Cells cells = root_, next;
    std::reverse(cells.candidates.begin(), cells.candidates.end());
    for (; !cells.candidates.empty(); std::swap(cells, next)) {
        points.push_back(dense_.points[cells.candidates.back()]);
        next.cut(cells, cells.candidates.size() - 1, 1, 1, effort_);
    }
    return points;
}

void DenseVcSearch::find_symmetries() {
    Group group(matrix_, dense_, effort_);
    Ids points = root_.candidates;
    ends_ = group.gather_orbits(points, effort_);  // the last step that can be stopped
    if (!group.maps().empty()) refuted_orbits_.clear();
    root_.candidates = std::move(points);
    group_ = std::move(group);
    patience_.reset();
}

Answer DenseVcSearch::decide(int size, Ids& shattered) {
    if (size <= static_cast<int>(greedy_.size())) return shattered = greedy_, Answer::yes;
    if (dense_.width() == 0) return Answer::no;
    if (patience_) {
        // On one thread, so that the number of threads has no say in when they are found.
        std::int64_t plain_work = *patience_ * std::max(std::int64_t{dense_.height()} * dense_.width(), least_cells);
        Answer answer = effort_.within(plain_work, [&] { return branch(size, 1, shattered); });
        if (answer != Answer::unknown || effort_.exhausted()) return answer;
        find_symmetries();
    }
    return branch(size, threads_, shattered);
}

Answer DenseVcSearch::branch(int size, int threads, Ids& shattered) {
    int& start = refuted_orbits_[size];
    std::vector<Ids> found(ends_.size() - start);
    FirstBranch first = first_branch(found.size(), threads, effort_, [&](std::size_t i, int, Effort& own) {
        int position = ends_[start + i] - 1;
        if (smaller_[root_.candidates[position]] < 1 << (size - 1)) return Answer::no;
        Extension extension(size, own);
        Answer answer = extension.choose(root_, group_, position, size);
        found[i] = std::move(extension.chosen);
        return answer;
    });
    start += first.index;
    if (first.answer == Answer::yes)
        for (int x : found[first.index]) shattered.push_back(dense_.points[x]);
    return first.answer;
}

}  // namespace kernel
