// Ldim(V) >= d iff some point splits V into two sides of Ldim >= d - 1.
//
// Counting: a tree of depth d - 1 has 2^(d-1) distinct leaves, so only points whose
// smaller side is that large are tried, the most balanced first, smaller side first.
// Absorption: Ldim only grows with V, so a refuted side refutes every subset of it.
// Merging: for the same reason one refutation of a union refutes all its parts, which
// pays when many columns are nearly equal.
//
// A large V is a list of rows. Where it is cheaper, V and its descendants are bitsets
// over a frame: a dense copy of V's rows on the points that still split it well.
#include "ldim.hpp"

#include <iterator>
#include <utility>

namespace kernel {

namespace {

constexpr int row_kind = 0, depth_kind = 1;
constexpr std::int64_t max_frame_words = 1 << 23;
constexpr int frame_cost_per_entry = 4;
constexpr int min_merged_sides = 3;

int leaves(int depth) { return 1 << depth; }

}  // namespace

struct LdimSearch::Frame {
    Ids rows;
    std::vector<Split> splits;  // by falling smaller side; `column` is the matrix's point
    int floor;                  // points with a smaller side below this are left out
    int words;
    Bits ones;

    const Word* column(int i) const { return &ones[static_cast<std::size_t>(i) * words]; }

    // Sides only shrink, so no later column can have a smaller side of `need` in any subset.
    int columns_reaching(int need) const {
        auto reaches = [need](const Split& split) { return split.smaller >= need; };
        return static_cast<int>(std::partition_point(splits.begin(), splits.end(), reaches) - splits.begin());
    }

    HOT_LOOP std::vector<Split> split(const Bits& space, int size, int need, int columns) const {
        std::vector<Split> found;
        for (int i = 0; i < columns; ++i) {
            int count = count_common(space.data(), column(i), words);
            int smaller = std::min(count, size - count);
            if (smaller >= need) found.push_back({i, smaller, count == smaller});
        }
        return found;
    }

    HOT_LOOP int count(const Bits& set, int i) const { return count_common(set.data(), column(i), words); }
    HOT_LOOP int count(const Bits& set) const { return count_common(set.data(), set.data(), words); }
};

// One node of the search inside a frame.
class LdimSearch::Branching {
public:
    Branching(LdimSearch& search, const Frame& frame, const Bits& space, int size, int depth,
              std::vector<Split> splits)
        : search_(search), frame_(frame), space_(space), size_(size), depth_(depth),
          splits_(std::move(splits)), settled_(splits_.size()) {}

    Verdict run() {
        for (next_ = 0; next_ < splits_.size();) {
            std::size_t i = next_++;
            if (settled_[i]) continue;
            bool both_deep = true;
            for (bool label : {splits_[i].label, !splits_[i].label}) {
                Bits side = side_of(space_, frame_.column(splits_[i].column), label);
                std::int64_t before = search_.effort.spent();
                Verdict child = search_.decide_in(frame_, side, side_size(i, label), depth_ - 1);
                if (child.answer == Answer::unknown) return child;
                if (child.answer == Answer::yes) continue;
                std::int64_t cost = search_.effort.spent() - before;
                settle(i, label, child.ref);
                generalise(side, side_size(i, label), child.ref, cost);
                both_deep = false;
                break;
            }
            if (both_deep) return {Answer::yes, point(i)};
        }
        return search_.refuted(depth_, std::move(cases_));
    }

private:
    struct Neighbour {
        int extra;  // rows that this side has beyond the refuted one
        std::size_t split;
        bool label;
    };

    int point(std::size_t i) const { return frame_.splits[splits_[i].column].column; }
    int side_size(std::size_t i, bool label) const {
        return label == splits_[i].label ? splits_[i].smaller : size_ - splits_[i].smaller;
    }
    void settle(std::size_t i, bool label, int node) {
        settled_[i] = true;
        cases_.push_back({2 * point(i) + label, node});
    }

    // Absorbs the open sides inside `refuted`, and tries to merge those nearly inside it.
    void generalise(const Bits& refuted, int size, int node, std::int64_t cost) {
        std::int64_t scan = static_cast<std::int64_t>(splits_.size() - next_) * frame_.words;
        if (scan > 4 * cost) return;
        search_.effort.spend(scan);
        int slack = size / slack_divisor_;
        std::vector<Neighbour> near;
        for (std::size_t i = next_; i < splits_.size(); ++i) {
            if (settled_[i]) continue;
            int ones = frame_.count(refuted, splits_[i].column);
            int extra_ones = side_size(i, true) - ones, extra_zeros = side_size(i, false) - (size - ones);
            Neighbour best{std::min(extra_ones, extra_zeros), i, extra_ones <= extra_zeros};
            if (best.extra == 0) settle(i, best.label, node);
            else if (best.extra <= slack) near.push_back(best);
        }
        if (static_cast<int>(near.size()) >= min_merged_sides) merge(refuted, size + slack, near, cost);
    }

    void merge(Bits merged, int room, std::vector<Neighbour>& near, std::int64_t cost) {
        std::stable_sort(near.begin(), near.end(), [](auto& a, auto& b) { return a.extra < b.extra; });
        std::vector<Neighbour> members;
        for (const Neighbour& neighbour : near) {
            Bits grown = side_of(space_, frame_.column(splits_[neighbour.split].column), neighbour.label);
            for (int w = 0; w < frame_.words; ++w) grown[w] |= merged[w];
            if (frame_.count(grown) > room) continue;
            merged.swap(grown);
            members.push_back(neighbour);
        }
        if (static_cast<int>(members.size()) < min_merged_sides) return;
        // The attempt may cost what the members would have cost one by one.
        Verdict verdict = search_.effort.within(cost * static_cast<std::int64_t>(members.size()), [&] {
            return search_.decide_in(frame_, merged, frame_.count(merged), depth_ - 1);
        });
        if (verdict.answer == Answer::no) {
            for (const Neighbour& member : members) settle(member.split, member.label, verdict.ref);
        } else if (slack_divisor_ < size_) {
            slack_divisor_ *= 2;
        }
    }

    LdimSearch& search_;
    const Frame& frame_;
    const Bits& space_;
    int size_, depth_;
    std::vector<Split> splits_;
    std::vector<char> settled_;
    std::vector<Refutation::Case> cases_;
    std::size_t next_ = 0;
    int slack_divisor_ = 4;
};

LdimSearch::LdimSearch(std::shared_ptr<const Matrix> matrix, std::size_t memo_bytes, std::size_t proof_bytes)
    : refutation(proof_bytes), matrix_(std::move(matrix)), concepts_(matrix_->rows.distinct()),
      per_point_(matrix_->columns.size()), memo_(memo_bytes) {
    for (int row = 0; row < matrix_->rows.size(); ++row) row_keys_.push_back(Key::of(row_kind, row));
}

LdimSearch::Verdict LdimSearch::refuted(int depth, std::vector<Refutation::Case> cases) {
    return {Answer::no, refutation.add({{depth - 1}, std::move(cases)})};
}

LdimSearch::Verdict LdimSearch::remember(const Key& key, Verdict verdict) {
    if (verdict.answer != Answer::unknown) memo_.store(key, verdict);
    return verdict;
}

LdimSearch::Verdict LdimSearch::decide(const Ids& space, int depth) {
    if (depth > 30 || static_cast<int>(space.size()) < leaves(depth)) return refuted(depth, {});
    if (depth <= 1) return {Answer::yes, 0};  // two distinct rows differ somewhere
    if (effort.exhausted()) return {Answer::unknown, 0};
    Key key = Key::of(depth_kind, depth);
    for (int row : space) key += row_keys_[row];
    effort.spend(space.size());
    if (const Verdict* known = memo_.find(key)) return *known;
    return remember(key, expand(space, depth));
}

LdimSearch::Verdict LdimSearch::decide_in(const Frame& frame, const Bits& space, int size, int depth) {
    if (depth <= 1) return {Answer::yes, 0};  // the caller has counted the side
    if (effort.exhausted()) return {Answer::unknown, 0};
    Key key = Key::of(depth_kind, depth);
    std::int64_t entries = 0;
    each_bit(space, [&](int i) {
        key += row_keys_[frame.rows[i]];
        entries += matrix_->rows[frame.rows[i]].size();
    });
    effort.spend(2 * size + 64);
    if (const Verdict* known = memo_.find(key)) return *known;

    auto in_new_frame = [&] {
        Ids rows;
        each_bit(space, [&](int i) { rows.push_back(frame.rows[i]); });
        return remember(key, expand(rows, depth));
    };
    int need = leaves(depth - 1), columns = frame.columns_reaching(need);
    std::int64_t scan = static_cast<std::int64_t>(columns) * frame.words;
    std::int64_t new_frame_cost = frame_cost_per_entry * entries;
    bool shrunk = 2 * words_for(size) <= frame.words;
    if (need < frame.floor || (shrunk && scan > new_frame_cost)) return in_new_frame();

    effort.spend(scan);
    std::vector<Split> splits = frame.split(space, size, need, columns);
    if (shrunk && depth > 2 && scan * static_cast<std::int64_t>(splits.size()) > 2 * new_frame_cost)
        return in_new_frame();
    std::stable_sort(splits.begin(), splits.end(), [](auto& a, auto& b) { return a.smaller > b.smaller; });
    return remember(key, Branching(*this, frame, space, size, depth, std::move(splits)).run());
}

// Every point with two or more rows on each side, by falling smaller side.
std::vector<LdimSearch::Split> LdimSearch::count_splits(const Ids& space) {
    Ids touched;
    std::int64_t entries = 0;
    for (int row : space) {
        entries += matrix_->rows[row].size();
        for (int point : matrix_->rows[row])
            if (per_point_[point]++ == 0) touched.push_back(point);
    }
    std::vector<Split> splits;
    for (int point : touched) {
        int count = std::exchange(per_point_[point], 0);
        int smaller = std::min(count, static_cast<int>(space.size()) - count);
        if (smaller >= 2) splits.push_back({point, smaller, count == smaller});
    }
    std::stable_sort(splits.begin(), splits.end(), [](auto& a, auto& b) { return a.smaller > b.smaller; });
    effort.spend(frame_cost_per_entry * entries);
    return splits;
}

LdimSearch::Frame LdimSearch::build_frame(const Ids& space, const std::vector<Split>& splits, int floor) {
    Frame frame{space, splits, floor, words_for(space.size()), {}};
    frame.splits.resize(frame.columns_reaching(floor));
    frame.ones.resize(frame.splits.size() * frame.words);
    for (std::size_t i = 0; i < frame.splits.size(); ++i) per_point_[frame.splits[i].column] = i + 1;
    for (std::size_t i = 0; i < space.size(); ++i)
        for (int point : matrix_->rows[space[i]])
            if (std::size_t slot = per_point_[point]) set_bit(&frame.ones[(slot - 1) * frame.words], i);
    for (const Split& split : frame.splits) per_point_[split.column] = 0;
    effort.spend(frame.ones.size());
    return frame;
}

LdimSearch::Verdict LdimSearch::expand(const Ids& space, int depth) {
    std::int64_t before = effort.spent();
    std::vector<Split> splits = count_splits(space);
    std::int64_t counting_cost = effort.spent() - before;
    auto reaching = [&](int need) -> std::int64_t {
        auto reaches = [need](const Split& split) { return split.smaller >= need; };
        return std::partition_point(splits.begin(), splits.end(), reaches) - splits.begin();
    };
    int floor = leaves(depth - 1), words = words_for(space.size());
    std::int64_t candidates = reaching(floor);
    if (candidates == 0) return refuted(depth, {});
    if (depth == 2) return {Answer::yes, splits[0].column};
    if (candidates * words > max_frame_words) {
        splits.resize(candidates);
        return branch_on_lists(space, splits, depth);
    }
    // Points that only deeper levels need come along while that costs no more than counting did.
    while (floor > 2 && reaching(floor / 2) * words <= std::min(counting_cost, max_frame_words)) floor /= 2;
    Frame frame = build_frame(space, splits, floor);
    splits.resize(candidates);
    for (std::size_t i = 0; i < splits.size(); ++i) splits[i].column = i;
    Bits all = all_bits(space.size());
    return Branching(*this, frame, all, space.size(), depth, std::move(splits)).run();
}

LdimSearch::Verdict LdimSearch::branch_on_lists(const Ids& space, const std::vector<Split>& splits, int depth) {
    std::vector<Refutation::Case> cases;
    for (const Split& split : splits) {
        bool label = split.label;
        Verdict child = decide(side(space, split.column, label), depth - 1);
        if (child.answer == Answer::yes) {
            label = !label;
            child = decide(side(space, split.column, label), depth - 1);
        }
        if (child.answer == Answer::yes) return {Answer::yes, split.column};
        if (child.answer == Answer::unknown) return child;
        cases.push_back({2 * split.column + label, child.ref});
    }
    return refuted(depth, std::move(cases));
}

Ids LdimSearch::side(const Ids& space, int point, bool label) {
    Span column = matrix_->columns[point];
    Ids rows;
    if (label && column.size() < static_cast<int>(space.size())) {
        for (int row : column)
            if (std::binary_search(space.begin(), space.end(), row)) rows.push_back(row);
    } else {
        for (int row : space)
            if (column.contains(row) == label) rows.push_back(row);
    }
    effort.spend(8 * rows.size());
    return rows;
}

void LdimSearch::write_tree(const Ids& space, int depth, Ids& preorder) {
    if (depth == 0) return preorder.push_back(space[0]);
    int point;
    if (depth == 1) {
        Span a = matrix_->rows[space[0]], b = matrix_->rows[space[1]];
        Ids differing;
        std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(differing));
        point = differing[0];
    } else {
        Verdict verdict = decide(space, depth);
        if (verdict.answer != Answer::yes) return;  // the search was stopped
        point = verdict.ref;
    }
    preorder.push_back(point);
    for (bool label : {false, true}) write_tree(side(space, point, label), depth - 1, preorder);
}

}  // namespace kernel
