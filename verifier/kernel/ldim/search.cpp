// Ldim(V) >= d iff some point splits V into two sides of Ldim >= d - 1.
//
// Counting: a tree of depth d - 1 has 2^(d-1) distinct leaves, so only points whose
// smaller side is that large are tried, the most balanced first.
//
// A large V is a list of rows. Where it is cheaper, V and its descendants are subsets
// of a frame; branching.cpp searches those.
#include "ldim/search.hpp"

#include <iterator>
#include <utility>

#include "common/team.hpp"

namespace kernel {

namespace {

constexpr std::int64_t max_frame_words = 1 << 23;
constexpr int frame_cost_per_entry = 4;
constexpr int max_depth = 30;     // 2^depth must fit an int
constexpr int frame_levels = 4;   // a frame serves at most this many levels
constexpr int rows_to_spare = 8;  // times the leaves of the tree
constexpr int lookup_ratio = 8;   // a list this many times longer than another is searched, not merged

int lowest_floor(int depth) { return std::max(2, (1 << depth) >> frame_levels); }

}  // namespace

LdimSearch::LdimSearch(std::shared_ptr<Matrix> matrix, std::size_t memo_bytes, std::size_t proof_bytes, int threads)
    : refutation(proof_bytes), matrix_(std::move(matrix)), threads_(threads), memo_(memo_bytes) {}

void LdimSearch::prepare() {
    matrix_->prepare(effort);
    if (concepts_.empty()) concepts_ = matrix_->rows.distinct(effort);
    if (row_keys_.empty()) row_keys_ = keys_of(row_kind, matrix_->rows.size(), effort);
    per_point_.assign(threads_, {});
}

LdimSearch::Verdict LdimSearch::refuted(int depth, std::vector<Refutation::Case> cases) {
    std::lock_guard held(recording_);
    return {Answer::no, refutation.add({{depth - 1}, std::move(cases)})};
}

LdimSearch::Verdict LdimSearch::decide(const Ids& space, int depth) { return decide({effort, 0}, space, depth, threads_); }

LdimSearch::Verdict LdimSearch::decide(Worker worker, const Ids& space, int depth, int threads) {
    if (depth > max_depth || static_cast<int>(space.size()) < leaves(depth)) return refuted(depth, {});
    if (depth <= 1) return {Answer::yes};  // two distinct rows differ somewhere
    if (worker.effort.exhausted()) return {Answer::unknown};
    Key key;
    for (int row : space) key += row_keys_[row];
    worker.effort.spend(space.size() + cost::call);
    if (auto known = memo_.find(at_depth(key, depth))) return *known;
    return remember(worker, key, depth, [&] { return expand(worker, space, key, depth, threads); });
}

LdimSearch::Verdict LdimSearch::expand(Worker worker, const Ids& space, const Key& key, int depth, int threads) {
    std::int64_t before = worker.effort.spent();
    Splits splits = count_splits(worker, space, lowest_floor(depth));
    std::int64_t counting_cost = worker.effort.spent() - before, words = words_for(space.size());
    std::size_t candidates = reaching(splits, leaves(depth - 1));
    if (candidates == 0) return refuted(depth, {});
    if (depth == 2) return {Answer::yes, splits[0].point};

    auto frame_words = [&](int floor) { return static_cast<std::int64_t>(reaching(splits, floor)) * words; };
    int floor = leaves(depth - 2);
    if (frame_words(floor) > max_frame_words) return branch_on_lists(worker, space, splits, candidates, depth, threads);
    // With rows to spare the first point usually succeeds, and a frame would be wasted.
    if (static_cast<int>(space.size()) / rows_to_spare >= leaves(depth) && splits[0].smaller >= leaves(depth)) {
        Verdict first = branch_on_lists(worker, space, splits, 1, depth, 1);
        if (first.answer != Answer::no) return first;
    }
    // Points that only deeper levels need come along while that costs no more than counting did.
    while (floor > lowest_floor(depth) && frame_words(floor / 2) <= std::min(counting_cost, max_frame_words)) floor /= 2;
    Frame frame = build_frame(worker, space, std::move(splits), floor);
    Splits live(frame.splits.begin(), frame.splits.begin() + reaching(frame.splits, leaves(depth - 2)));
    Subset all{all_bits(space.size()), static_cast<int>(space.size()), key};
    return branch_in_frame(worker, frame, all, std::move(live), depth, threads);
}

// Decides a subset that has `candidates` points worth trying, in this frame or in a smaller one.
LdimSearch::Verdict LdimSearch::descend(Worker worker, const Frame& frame, const Subset& space, int depth, int candidates) {
    if (candidates == 0) return remember(worker, space.key, depth, [&] { return refuted(depth, {}); });
    if (depth == 2) return {Answer::yes};  // not remembered, as it lacks its point
    if (worker.effort.exhausted()) return {Answer::unknown};
    return remember(worker, space.key, depth, [&] {
        int need = leaves(depth - 2);
        std::size_t columns = reaching(frame.splits, need);
        std::int64_t new_frame_cost = std::numeric_limits<std::int64_t>::max();
        if (2 * words_for(space.size) <= frame.words) {
            new_frame_cost = 0;
            each_bit(space.bits, [&](int i) { new_frame_cost += matrix_->rows[frame.rows[i]].size(); });
            new_frame_cost *= frame_cost_per_entry;
        }
        auto in_new_frame = [&] {
            Ids rows;
            rows.reserve(space.size);
            each_bit(space.bits, [&](int i) { rows.push_back(frame.rows[i]); });
            return expand(worker, rows, space.key, depth, 1);
        };
        if (need < frame.floor || static_cast<std::int64_t>(columns) * frame.words > new_frame_cost) return in_new_frame();

        Ids counts;
        worker.effort.spend(frame.count_under(space.bits, frame.splits, columns, counts));
        Splits live;
        for (std::size_t i = 0; i < columns; ++i)
            if (int smaller = std::min(counts[i], space.size - counts[i]); smaller >= need)
                live.push_back({frame.splits[i].point, static_cast<int>(i), counts[i], smaller});
        if (static_cast<std::int64_t>(live.size()) * frame.words * candidates > new_frame_cost) return in_new_frame();
        return branch_in_frame(worker, frame, space, std::move(live), depth, 1);
    });
}

Ids& LdimSearch::per_point(Worker worker) {
    per_point_[worker.number].resize(matrix_->columns.size());
    return per_point_[worker.number];
}

// Every point with `need` or more rows on each side, sorted.
Splits LdimSearch::count_splits(Worker worker, const Ids& space, int need) {
    Ids &counts = per_point(worker), touched;
    std::int64_t entries = 0;
    for (int row : space) entries += matrix_->rows[row].size();
    if (entries > static_cast<std::int64_t>(counts.size())) {
        for (int row : space) {
            for (int point : matrix_->rows[row]) ++counts[point];
            worker.effort.spend(frame_cost_per_entry * matrix_->rows[row].size());
        }
        touched.resize(counts.size());
        std::iota(touched.begin(), touched.end(), 0);
    } else {
        for (int row : space) {
            for (int point : matrix_->rows[row])
                if (counts[point]++ == 0) touched.push_back(point);
            worker.effort.spend(frame_cost_per_entry * matrix_->rows[row].size());
        }
    }
    Splits splits;
    for (int point : touched) {
        int ones = std::exchange(counts[point], 0);
        int smaller = std::min(ones, static_cast<int>(space.size()) - ones);
        if (smaller >= need) splits.push_back({point, 0, ones, smaller});
    }
    worker.effort.sort(splits.begin(), splits.end());
    return splits;
}

Frame LdimSearch::build_frame(Worker worker, const Ids& space, Splits splits, int floor) {
    splits.resize(reaching(splits, floor));
    Frame frame{space, std::move(splits), floor, words_for(space.size()), {}};
    // Slot 0 takes the ones of the points that are left out, which spares a branch per entry.
    Ids& slots = per_point(worker);
    frame.ones.resize((frame.splits.size() + 1) * frame.words);
    for (std::size_t i = 0; i < frame.splits.size(); ++i) {
        frame.splits[i].column = i;
        slots[frame.splits[i].point] = i + 1;
    }
    for (std::size_t i = 0; i < space.size(); ++i) {
        for (int point : matrix_->rows[space[i]]) set_bit(&frame.ones[static_cast<std::size_t>(slots[point]) * frame.words], i);
        worker.effort.pace(cost::entry * matrix_->rows[space[i]].size());
    }
    for (const Split& split : frame.splits) slots[split.point] = 0;
    worker.effort.spend(frame.ones.size());
    return frame;
}

LdimSearch::Subset LdimSearch::subset(Worker worker, const Frame& frame, Bits bits) const {
    Subset result{std::move(bits), 0, {}};
    each_bit(result.bits, [&](int i) {
        result.key += row_keys_[frame.rows[i]];
        ++result.size;
    });
    worker.effort.spend(cost::entry * result.size + frame.words + cost::call);
    return result;
}

// Tries the first `count` splits, the smaller side first.
LdimSearch::Verdict LdimSearch::branch_on_lists(Worker worker, const Ids& space, const Splits& splits, std::size_t count,
                                                int depth, int threads) {
    std::vector<Refutation::Case> cases(count);
    FirstBranch first = first_branch(count, threads, worker.effort, [&](std::size_t i, int helper, Effort& own) {
        Worker here{own, worker.number + helper};
        for (bool label : {splits[i].smaller_label(), !splits[i].smaller_label()}) {
            Verdict child = decide(here, side(here, space, splits[i].point, label), depth - 1, 1);
            cases[i] = {2 * splits[i].point + label, child.ref};
            if (child.answer != Answer::yes) return child.answer;
        }
        return Answer::yes;
    });
    if (first.answer == Answer::no) return refuted(depth, std::move(cases));
    return {first.answer, splits[first.index].point};
}

Ids LdimSearch::side(Worker worker, const Ids& space, int point, bool label) const {
    Span column = matrix_->columns[point];
    Ids rows;
    if (label && column.size() < static_cast<int>(space.size()) / lookup_ratio) {
        for (int row : column)
            if (std::binary_search(space.begin(), space.end(), row)) rows.push_back(row);
    } else if (static_cast<int>(space.size()) < column.size() / lookup_ratio) {
        for (int row : space)
            if (column.contains(row) == label) rows.push_back(row);
    } else if (label) {
        std::set_intersection(space.begin(), space.end(), column.begin(), column.end(), std::back_inserter(rows));
    } else {
        std::set_difference(space.begin(), space.end(), column.begin(), column.end(), std::back_inserter(rows));
    }
    worker.effort.spend(cost::search * rows.size());
    worker.effort.pace(space.size());
    return rows;
}

void LdimSearch::write_tree(const Ids& space, int depth, Ids& preorder) {
    effort.pace(cost::call);
    if (depth == 0) return preorder.push_back(space[0]);
    int point;
    if (depth == 1) {
        Span a = matrix_->rows[space[0]], b = matrix_->rows[space[1]];
        Ids differing;
        std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(differing));
        point = differing[0];
    } else {
        point = decide({effort, 0}, space, depth, 1).ref;
    }
    preorder.push_back(point);
    for (bool label : {false, true}) write_tree(side({effort, 0}, space, point, label), depth - 1, preorder);
}

}  // namespace kernel
