// Ldim(V) >= d iff some point splits V into two sides of Ldim >= d - 1.
//
// Counting: a tree of depth d - 1 has 2^(d-1) distinct leaves, so only points whose
// smaller side is that large are tried, the most balanced first.
//
// A large V is a list of rows. Where it is cheaper, V and its descendants are subsets
// of a frame; branching.cpp searches those.
#include <iterator>

#include "ldim/node.hpp"
#include "ldim/sample.hpp"

namespace kernel {

namespace {

constexpr std::int64_t max_frame_words = 1 << 23;
constexpr int memo_per_twins = 8;  // in bytes
constexpr int max_depth = 30;      // 2^depth must fit an int
constexpr int frame_levels = 4;    // a frame serves at most this many levels
constexpr int rows_to_spare = 8;   // times the leaves of the tree

int lowest_floor(int depth) { return std::max(2, (1 << depth) >> frame_levels); }

}  // namespace

LdimSearch::LdimSearch(std::shared_ptr<Matrix> matrix, std::size_t memo_bytes, std::size_t proof_bytes, int threads,
                       Symmetry symmetry)
    : strategy(proof_bytes), matrix_(std::move(matrix)), threads_(threads), symmetry_(symmetry), memo_(memo_bytes),
      cost_by_outline_(memo_bytes / memo_per_twins), twins_(memo_bytes / memo_per_twins),
      symmetries_(memo_bytes / memo_per_twins) {}

void LdimSearch::prepare() {
    matrix_->prepare(effort);
    per_point_.assign(threads_, {});
    if (!concepts_.empty()) return;
    packed_ = PackedRows(*matrix_, effort);
    row_keys_ = keys_of(row_kind, matrix_->rows.size(), effort);
    concepts_ = matrix_->rows.distinct(effort);
}

Key LdimSearch::key_of(const Ids& space) const {
    Key key;
    for (int row : space) key += row_keys_[row];
    return key;
}

LdimSearch::Verdict LdimSearch::decide(Worker worker, const Ids& space, int depth) {
    if (depth > max_depth || static_cast<int>(space.size()) < leaves(depth)) return refuted_by_counting(depth);
    if (depth <= 1) return {Answer::yes};  // two distinct rows differ somewhere
    if (worker.effort.exhausted()) return {Answer::unknown};
    Key key = key_of(space);
    worker.effort.spend(space.size() + cost::call);
    if (auto known = memo_.find(at_depth(key, depth))) return *known;
    return remember(worker, key, depth, [&] { return expand(worker, space, key, depth); });
}

LdimSearch::Verdict LdimSearch::expand(Worker worker, const Ids& space, const Key& key, int depth, bool needs_point) {
    if (!needs_point && !tree_in_sample(packed_, space, depth, worker.effort).empty()) return {Answer::yes};
    std::int64_t before = worker.effort.spent();
    Splits splits = reader(worker).count_splits(space, lowest_floor(depth));
    std::int64_t counting_cost = worker.effort.spent() - before, words = words_for(space.size());
    if (reaching(splits, leaves(depth - 1)) == 0) return refuted_by_counting(depth);
    if (depth == 2) return {Answer::yes, splits[0].point};

    int size = space.size(), floor = leaves(depth - 2);
    Node node(*this, worker, depth, size, key, {splits.begin(), splits.begin() + reaching(splits, floor)}, [&] { return space; });
    if (auto twin = needs_point ? std::nullopt : node.recall_twin()) return *twin;

    auto frame_words = [&](int lowest) { return static_cast<std::int64_t>(reaching(splits, lowest)) * words; };
    if (frame_words(floor) > max_frame_words) {
        Bits members = reader(worker).members(space);
        return node.try_points([&](Worker here, std::size_t i) { return try_on_lists(here, node, space, i, members); });
    }
    // With rows to spare the first point usually succeeds, and a frame would be wasted.
    if (size / rows_to_spare >= leaves(depth) && splits[0].smaller >= leaves(depth))
        if (Answer first = try_on_lists(worker, node, space, 0); first != Answer::no) return node.conclude(first, 0);
    // Points that only deeper levels need come along while that costs no more than counting did.
    while (floor > lowest_floor(depth) && frame_words(floor / 2) <= std::min(counting_cost, max_frame_words)) floor /= 2;
    return branch_in_frame(node, reader(worker).build_frame(space, std::move(splits), floor), {all_bits(size), size, key});
}

// Decides a subset that has `candidates` points worth trying, in this frame or in a smaller one.
LdimSearch::Verdict LdimSearch::descend(Worker worker, const Frame& frame, const Subset& space, int depth, int candidates) {
    if (candidates == 0) return remember(worker, space.key, depth, [&] { return refuted_by_counting(depth); });
    if (depth == 2) return {Answer::yes};
    if (worker.effort.exhausted()) return {Answer::unknown};
    return remember(worker, space.key, depth, [&] {
        int need = leaves(depth - 2);
        std::size_t columns = reaching(frame.splits, need);
        std::int64_t new_frame_cost = std::numeric_limits<std::int64_t>::max();
        if (2 * words_for(space.size) <= frame.words) {
            std::int64_t entries = 0;
            if (!packed_.is_dense()) each_bit(space.bits, [&](int i) { entries += matrix_->rows[frame.rows[i]].size(); });
            new_frame_cost = reader(worker).pass_cost(space.size, entries);
        }
        auto list_rows = [&] {
            Ids rows;
            rows.reserve(space.size);
            each_bit(space.bits, [&](int i) { rows.push_back(frame.rows[i]); });
            return rows;
        };
        auto in_new_frame = [&] { return expand(worker, list_rows(), space.key, depth); };
        if (need < frame.floor || static_cast<std::int64_t>(columns) * frame.words > new_frame_cost) return in_new_frame();

        Ids counts;
        worker.effort.spend(frame.count_under(space.bits, frame.splits, columns, counts));
        Splits live;
        for (std::size_t i = 0; i < columns; ++i)
            if (int smaller = std::min(counts[i], space.size - counts[i]); smaller >= need)
                live.push_back({frame.splits[i].point, static_cast<int>(i), counts[i], smaller});
        if (static_cast<std::int64_t>(live.size()) * frame.words * candidates > new_frame_cost) return in_new_frame();
        Node node(*this, worker, depth, space.size, space.key, std::move(live), list_rows);
        if (auto twin = node.recall_twin()) return *twin;
        return branch_in_frame(node, frame, space);
    });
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

// The smaller side goes first.
Answer LdimSearch::try_on_lists(Worker worker, Node& node, const Ids& space, std::size_t i, const Bits& members) {
    for (bool label : {node.live[i].smaller_label(), !node.live[i].smaller_label()}) {
        Verdict child = decide(worker, reader(worker).side(space, node.live[i].point, label, members), node.depth - 1);
        if (child.answer == Answer::no) node.settle(i, label, child.ref);
        if (child.answer != Answer::yes) return child.answer;
    }
    return Answer::yes;
}

void LdimSearch::write_tree(const Ids& space, int depth, Ids& preorder) {
    effort.pace(cost::call);
    if (depth == 0) return preorder.push_back(space[0]);
    Worker worker{effort, 0, threads_};
    int point;
    if (depth == 1) {
        Span a = matrix_->rows[space[0]], b = matrix_->rows[space[1]];
        Ids differing;
        std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(differing));
        point = differing[0];
    } else if (Ids tree = tree_in_sample(packed_, space, depth, effort); !tree.empty()) {
        preorder.insert(preorder.end(), tree.begin(), tree.end());
        return;
    } else {
        Key key = key_of(space);
        std::optional<Verdict> known = memo_.find(at_depth(key, depth));
        point = known && known->ref != some_point ? known->ref : expand(worker, space, key, depth, true).ref;
    }
    preorder.push_back(point);
    for (bool label : {false, true}) write_tree(reader(worker).side(space, point, label), depth - 1, preorder);
}

}  // namespace kernel
