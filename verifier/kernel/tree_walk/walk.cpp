#include "tree_walk/walk.hpp"

#include <cmath>
#include <numeric>

namespace kernel {

std::optional<std::vector<unsigned>> TreeWalk::run(const Schedule& schedule) {
    plant();
    windows_.emplace(limits_, points_, rows_, effort);
    least_cost = windows_->cost();
    double heat = schedule.hottest, cooling = std::pow(schedule.coldest / heat, 1.0 / schedule.cooling_steps);
    for (std::int64_t step = 0; step < schedule.steps && least_cost > 0; ++step) {
        if (step < schedule.cooling_steps) heat *= cooling;
        else if (step % schedule.steps_per_weighing == 0)
            windows_->reweigh(step / schedule.steps_per_weighing % schedule.weighings_per_relaxing == 0);
        double allowed = -heat * std::log((draw(1 << 20) + 1.0) / (1 << 20));
        int kind = draw(100);
        if (kind < 3) {
            int height = 2 + draw(depth_ - 1);
            regrow(draw_node(height), height);
        } else if (kind < 13) {
            exchange_points(allowed);
        } else {
            flip_entries(kind < 40 ? 2 : 1, allowed);
        }
        least_cost = std::min(least_cost, windows_->cost());
        effort.spend(cost::call + cost::search * windows_->windows_at(0));
    }
    return least_cost == 0 ? std::optional(rows_) : std::nullopt;
}

unsigned TreeWalk::points_above(int node) const {
    unsigned above = 0;
    while (node /= 2) above |= 1u << point_at_[node];
    return above;
}

void TreeWalk::plant() {
    point_at_.assign(leaves(), 0);
    for (int node = 1; node < leaves(); ++node) do
            point_at_[node] = draw(points_);
        while (points_above(node) >> point_at_[node] & 1);
    row_at_.resize(leaves());
    std::iota(row_at_.begin(), row_at_.end(), 0);
    rows_.clear();
    for (int leaf = leaves(); leaf < 2 * leaves(); ++leaf) {
        unsigned row = draw(1 << points_) & ~points_above(leaf);
        for (int node = leaf; node > 1; node /= 2) row |= (node & 1u) << point_at_[node / 2];
        rows_.push_back(row);
    }
}

void TreeWalk::flip(int row, int point) {
    windows_->flip(row, point);
    rows_[row] ^= 1u << point;
}

// One or two entries of a leaf. The node just above it may ask any point at which it differs from its sibling.
void TreeWalk::flip_entries(int count, double allowed) {
    int leaf = draw(leaves()), row = row_at_[leaf], last = draw(points_), first = count == 2 ? draw(points_) : last;
    unsigned changed = 1u << first | 1u << last;
    if (popcount(changed) != count || changed & points_above((leaves() + leaf) / 2)) return;
    if ((rows_[row] ^ changed) == rows_[row_at_[leaf ^ 1]]) return;
    std::int64_t before = windows_->cost();
    if (count == 2) flip(row, first);
    if (windows_->cost() - before + windows_->gain(row, last) <= allowed) flip(row, last);
    else if (count == 2) flip(row, first);
}

// Two points change places throughout a low subtree. No node above asks either, so the tree stays shattered.
void TreeWalk::exchange_points(double allowed) {
    int height = 2 + draw(std::min(3, depth_ - 1)), node = draw_node(height), own = point_at_[node], other = draw(points_);
    if (own == other || points_above(node) >> other & 1) return;
    auto exchange_entries = [&] {
        for (int leaf = node << height; leaf < (node + 1) << height; ++leaf)
            if (int row = row_at_[leaf - leaves()]; (rows_[row] >> own ^ rows_[row] >> other) & 1)
                flip(row, own), flip(row, other);
    };
    std::int64_t before = windows_->cost();
    exchange_entries();
    if (windows_->cost() - before > allowed) return exchange_entries();
    for (int below = 0; below < height; ++below)
        for (int each = node << below; each < (node + 1) << below; ++each)
            if (int& point = point_at_[each]; point == own || point == other) point = own + other - point;
}

// Another tree for the same rows, which frees other entries. At the top it succeeds, as the old tree is among those tried.
bool TreeWalk::regrow(int node, int height) {
    if (height == 0) return true;
    auto first = row_at_.begin() + ((node << height) - leaves()), last = first + (1 << height);
    for (int start = draw(points_), tried = 0; tried < points_; ++tried) {
        int point = (start + tried) % points_;
        auto lacks = [&](int row) { return !(rows_[row] >> point & 1); };
        effort.pace(cost::entry << height);
        if (2 * std::count_if(first, last, lacks) != 1 << height) continue;
        std::stable_partition(first, last, lacks);
        point_at_[node] = point;
        if (regrow(2 * node, height - 1) && regrow(2 * node + 1, height - 1)) return true;
    }
    return false;
}

}  // namespace kernel
