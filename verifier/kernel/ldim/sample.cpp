#include "ldim/sample.hpp"

#include "ldim/search.hpp"

namespace kernel {

namespace {

constexpr std::int64_t rows_per_leaf = 4, points_per_row = 2, min_points = 1024;
constexpr std::int64_t min_ones = 1 << 13;  // in a space that is worth sampling
constexpr int min_shrinking = 8;            // of the ones, from the space to the sample
constexpr int work_per_one = 32;            // of the space, before the look is given up
constexpr std::size_t memo_bytes = 1 << 24;

// Up to `count` rows, with the most ones first.
Ids heaviest(const Lists& rows, Ids space, std::size_t count, Effort& effort) {
    std::vector<std::pair<int, int>> by_weight;
    by_weight.reserve(space.size());
    for (int row : space) by_weight.emplace_back(-rows[row].size(), row);
    space.resize(std::min(count, space.size()));
    std::nth_element(by_weight.begin(), by_weight.begin() + space.size(), by_weight.end());
    effort.sort(by_weight.begin(), by_weight.begin() + space.size());
    for (std::size_t i = 0; i < space.size(); ++i) space[i] = by_weight[i].second;
    effort.spend(cost::search * by_weight.size() + cost::sorted * space.size());
    return space;
}

// The rows on the points of the first ranks, or nothing if that has more than `most` ones.
std::shared_ptr<Matrix> on_first_ranks(const PackedRows& packed, const Ids& rows, int ranks, std::int64_t most, Effort& effort) {
    std::vector<Span> kept;
    std::int64_t ones = 0;
    for (int row : rows) {
        Span all = packed.ranks(row);
        kept.push_back({all.first, std::lower_bound(all.first, all.last, ranks)});
        effort.spend(cost::call);
        if ((ones += kept.back().size()) > most) return nullptr;
    }
    Lists::Storage lists(rows.size(), ones);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::copy(kept[i].begin(), kept[i].end(), &lists.items[lists.starts[i]]);
        lists.starts[i + 1] = lists.starts[i] + kept[i].size();
        effort.spend(cost::search * kept[i].size());
    }
    return std::make_shared<Matrix>(Lists::from(std::move(lists)), ranks);
}

// From the sample's numbers to the matrix's. Returns the end of this subtree.
int* renamed(int* tree, int depth, const PackedRows& packed, const Ids& rows) {
    *tree = depth == 0 ? rows[*tree] : packed.point_at(*tree);
    return depth == 0 ? tree + 1 : renamed(renamed(tree + 1, depth - 1, packed, rows), depth - 1, packed, rows);
}

}  // namespace

Ids tree_in_sample(const PackedRows& packed, const Ids& space, int depth, Effort& effort) {
    if (packed.is_dense()) return {};
    std::int64_t ones = 0, count = rows_per_leaf << depth;
    for (int row : space) ones += packed.lists()[row].size();
    effort.spend(cost::entry * space.size());
    if (ones < std::max(min_ones, min_shrinking * count)) return {};

    Ids rows = heaviest(packed.lists(), space, count, effort), preorder;
    int ranks = std::min<std::int64_t>(std::max(min_points, points_per_row * count), packed.points());
    std::shared_ptr<Matrix> matrix = on_first_ranks(packed, rows, ranks, ones / min_shrinking, effort);
    if (!matrix) return {};
    LdimSearch sample(matrix, memo_bytes, 0, 1, Symmetry::never);
    sample.effort.start(work_per_one * ones, [&] { effort.tick(); });
    sample.prepare();
    if (sample.decide(sample.concepts(), depth).answer == Answer::yes) {
        sample.effort.lift_limit();
        sample.write_tree(sample.concepts(), depth, preorder);
        renamed(preorder.data(), depth, packed, rows);
    }
    effort.spend(sample.effort.spent());
    return preorder;
}

}  // namespace kernel
