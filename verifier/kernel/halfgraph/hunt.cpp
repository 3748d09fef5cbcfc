// The state is a list of points. Pool j holds the rows that have exactly the first j of them,
// and the list is a half-graph if the pools that the convention needs are nonempty. A step
// drops a few points at random and inserts others wherever they fit. Steps that shorten the
// list are mostly undone, and a list that has stopped growing is abandoned: soon, unless it is
// close to the best. In a network, how long a list gets depends mostly on where it starts.
#include "halfgraph/hunt.hpp"

#include <utility>

namespace kernel {

namespace {

constexpr int short_patience = 150, long_patience = 1000, close_percent = 90, first_trials = 8;
constexpr int sampled_rows = 6, keeps_one_loss_in = 40, max_dropped = 3;

}  // namespace

HalfgraphHunt::HalfgraphHunt(std::shared_ptr<Matrix> matrix, bool starts_with_concept, bool ends_with_concept, Word seed,
                             bool distinct)
    : matrix_(std::move(matrix)), starts_with_concept_(starts_with_concept), ends_with_concept_(ends_with_concept),
      distinct_(distinct), seed_(mix(seed)) {}

void HalfgraphHunt::prepare() {
    matrix_->prepare(effort);
    held_.resize(matrix_->rows.size());
    last_held_.resize(held_.size());
    listed_.resize(matrix_->columns.size());
}

const Ids& HalfgraphHunt::improve(int enough) {
    while (!effort.exhausted() && best_points_ < enough) {
        bool is_close = restarts_ > first_trials && 100 * best_since_restart_ >= close_percent * best_points_;
        if (++steps_since_gain_ > (is_close ? long_patience : short_patience)) restart();
        Ids before = points_, dropped;
        for (int count = 1 + random(max_dropped); count > 0 && !points_.empty(); --count) {
            auto point = points_.begin() + random(points_.size());
            dropped.push_back(*point);
            points_.erase(point);
        }
        sort_rows_into_pools();
        for (; !effort.exhausted() && insert_a_point(dropped); dropped.clear()) sort_rows_into_pools();
        keep_if_best();
        if (points_.size() < before.size() && random(keeps_one_loss_in) != 0) points_ = before;
    }
    return best_;
}

// From nothing, or from about half of the latest list that equalled the best, in turn.
void HalfgraphHunt::restart() {
    points_.clear();
    steps_since_gain_ = best_since_restart_ = 0;
    if (++restarts_ <= first_trials || restarts_ % 2) return;
    for (int point : latest_best_)
        if (random(2)) points_.push_back(point);
}

void HalfgraphHunt::sort_rows_into_pools() {
    for (int row : touched_) held_[row] = last_held_[row] = 0;
    touched_.clear();
    for (std::size_t i = 0; i < points_.size(); ++i) {
        for (int row : matrix_->columns[points_[i]]) {
            if (held_[row]++ == 0) touched_.push_back(row);
            last_held_[row] = i + 1;
        }
        effort.spend(cost::entry * matrix_->columns[points_[i]].size());
    }
    for (std::size_t i = 0; distinct_ && i < points_.size(); ++i) {
        if (held_[points_[i]] == 0) touched_.push_back(points_[i]);
        last_held_[points_[i]] = -1;  // so it is in no pool
    }
    pool_sizes_.assign(points_.size() + 1, 0);
    pool_sizes_[0] = held_.size() - touched_.size();
    for (int row : touched_) pool_sizes_[held_[row]] += held_[row] == last_held_[row];
    effort.spend(cost::call);
}

// A point fits after the first g if it misses a row in each pool up to g, and holds one in
// each pool from g on. Returns a random such g, or -1.
int HalfgraphHunt::gap_for(int point) {
    int top = points_.size();
    ones_in_pool_.assign(top + 1, 0);
    int own = distinct_ ? point : -1, own_pool = distinct_ && held_[own] == last_held_[own] ? held_[own] : -1;
    for (int row : matrix_->columns[point]) ones_in_pool_[held_[row]] += held_[row] == last_held_[row] && row != own;
    effort.spend(cost::entry * matrix_->columns[point].size() + top + cost::search);
    int earliest = top + ends_with_concept_, latest = -starts_with_concept_;
    while (earliest > 0 && ones_in_pool_[earliest - 1] > 0) --earliest;
    while (latest < top && ones_in_pool_[latest + 1] < pool_sizes_[latest + 1] - (own_pool == latest + 1)) ++latest;
    return earliest <= latest ? earliest + random(latest - earliest + 1) : -1;
}

// Unless it goes last, a new point is held by a row of the highest pools, so look there.
bool HalfgraphHunt::insert_a_point(const Ids& tabu) {
    int lowest = static_cast<int>(points_.size()) - !ends_with_concept_;
    Ids rows, candidates{random(listed_.size())};
    for (int row : touched_)
        if (held_[row] >= lowest && held_[row] == last_held_[row]) rows.push_back(row);
    ++listing_;
    for (int point : points_) listed_[point] = listing_;
    for (int sample = 0; sample < sampled_rows; ++sample) {
        int row = rows.empty() ? random(held_.size()) : rows[random(rows.size())];
        for (int point : matrix_->rows[row])
            if (std::exchange(listed_[point], listing_) != listing_) candidates.push_back(point);
        effort.spend(matrix_->rows[row].size());
    }
    for (std::size_t left = candidates.size(); left > 0; --left) {
        std::swap(candidates[random(left)], candidates[left - 1]);
        int point = candidates[left - 1];
        if (std::find(tabu.begin(), tabu.end(), point) != tabu.end()) continue;
        int gap = gap_for(point);
        if (gap < 0) continue;
        points_.insert(points_.begin() + gap, point);
        return true;
    }
    return false;
}

void HalfgraphHunt::keep_if_best() {
    int top = points_.size();
    if (top > best_since_restart_) best_since_restart_ = top, steps_since_gain_ = 0;
    if (top >= best_points_) latest_best_ = points_;
    if (top <= best_points_) return;
    Ids from_pool(top + 1);
    for (std::size_t row = 0; row < held_.size(); ++row)
        if (held_[row] == last_held_[row]) from_pool[held_[row]] = row;
    best_points_ = top;
    best_.clear();
    for (int i = 0; i < top; ++i) {
        if (i > 0 || starts_with_concept_) best_.push_back(from_pool[i]);
        best_.push_back(points_[i]);
    }
    if (ends_with_concept_) best_.push_back(from_pool[top]);
}

}  // namespace kernel
