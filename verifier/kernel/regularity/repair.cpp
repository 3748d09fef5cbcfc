#include "regularity/repair.hpp"

#include <cmath>
#include <tuple>

namespace kernel {

// A round is one step for each vertex. A failure adds 1 to a condition's weight in each round.
constexpr int base_weight = 4;
constexpr double temperature = 0.4;
constexpr int rounds_per_fading = 50;
constexpr int rounds_per_flip = 20;
constexpr int draws_per_choice = 16;

static int excess(int count, int size, int budget) { return std::max(0, std::min(count, size - count) - budget); }

std::int64_t PartitionRepair::repair(Ids& part_of, int parts, bool keep_sizes, unsigned seed) {
    random_.seed(seed);
    start(part_of, parts);
    std::int64_t least = reweigh();
    while (cost_ > 0 && parts > 1 && !effort.exhausted()) {
        for (int i = 0; i < vertices() && cost_ > 0 && !effort.exhausted(); ++i) step(keep_sizes);
        if (cost_ > 0 && rounds_ % rounds_per_flip == rounds_per_flip - 1) flip();
        least = std::min(least, reweigh());
    }
    part_of = part_of_;
    return least;
}

void PartitionRepair::start(const Ids& part_of, int parts) {
    part_of_ = part_of;
    place_.assign(vertices(), 0);
    shift_.assign(vertices(), 0);
    parts_.clear();
    rounds_ = 0;
    for (int b = 0; b < parts; ++b) {
        effort.spend(cost::entry * vertices());
        parts_.push_back({{},
                          {Ids(vertices()), Ids(vertices(), base_weight)},
                          {Ids(parts), Ids(parts, base_weight)},
                          std::vector<char>(vertices())});
    }
    for (int u = 0; u < vertices(); ++u) {
        Part& part = parts_[part_of_[u]];
        place_[u] = part.size();
        part.members.push_back(u);
        for (int x : graph_->rows[u]) ++part.vertices.count[x];
        effort.spend(cost::entry * (1 + graph_->rows[u].size()));
    }
    for (int b = 0; b < parts; ++b) {
        for (int x = 0; x < vertices(); ++x) update_opinion(x, b);
        effort.spend(cost::entry * vertices());
    }
}

// Lists the conditions that fail and makes them heavier. Now and then all weights fade. Gives the unweighted cost.
std::int64_t PartitionRepair::reweigh() {
    bool fades = ++rounds_ % rounds_per_fading == 0;
    std::int64_t total = cost_ = 0;
    failures_.clear();
    for (int b = 0; b < static_cast<int>(parts_.size()); ++b) {
        Part& part = parts_[b];
        int size = part.size(), budget = budgets_[size];
        for (Conditions* conditions : {&part.vertices, &part.parts}) {
            for (int judge = 0; judge < static_cast<int>(conditions->count.size()); ++judge) {
                int& weight = conditions->weight[judge];
                if (fades) weight -= (weight - base_weight + 3) / 4;
                if (int over = excess(conditions->count[judge], size, budget)) {
                    total += over;
                    cost_ += std::int64_t{++weight} * over;
                    failures_.push_back({b, judge, conditions == &part.vertices});
                }
            }
        }
        effort.spend(cost::entry * vertices());
    }
    return total;
}

// The cost is highest where a vertex is joined to half of a part, so small steps seldom change its opinion of a large one.
// This takes a heavy failure and forces the other opinion, by the cheapest exchanges that a few draws find.
void PartitionRepair::flip() {
    auto weight = [&](const Failure& f) { return f.by_vertex ? parts_[f.part].vertices.weight[f.judge] : 0; };
    Failure chosen = failures_[below(failures_.size())];
    for (int i = 0; i < 3; ++i)
        if (Failure other = failures_[below(failures_.size())]; weight(other) > weight(chosen)) chosen = other;
    if (!chosen.by_vertex) return;
    Part& part = parts_[chosen.part];
    Span neighbours = graph_->rows[chosen.judge];
    bool wanted = !part.opinion[chosen.judge];
    Ids leaving, coming;
    for (int u = 0; u < vertices(); ++u) {
        bool is_inside = part_of_[u] == chosen.part;
        if (is_inside != (neighbours.contains(u) == wanted)) (is_inside ? leaving : coming).push_back(u);
    }
    effort.spend(cost::search * vertices());
    int needed = static_cast<int>(leaving.size()) - budgets_[part.size()];
    if (needed > static_cast<int>(coming.size())) return;
    for (; needed > 0; --needed) {
        std::tuple<std::int64_t, int, int> best{Effort::unlimited, 0, 0};
        for (int draw = 0; draw < draws_per_choice; ++draw) {
            int i = below(leaving.size()), j = below(coming.size());
            best = std::min(best, {exchange_change(leaving[i], coming[j]), i, j});
        }
        auto [change, i, j] = best;
        apply(leaving[i], part_of_[coming[j]], coming[j]);
        leaving[i] = leaving.back(), leaving.pop_back();
        coming[j] = coming.back(), coming.pop_back();
    }
}

// A member that is in the minority of a failed condition, if a few draws find one.
int PartitionRepair::culprit(const Failure& failure) {
    const Part& part = parts_[failure.part];
    if (part.members.empty()) return below(vertices());
    bool majority = 2 * (failure.by_vertex ? part.vertices : part.parts).count[failure.judge] > part.size();
    for (int draws = draws_per_choice;; --draws) {
        int u = part.members[below(part.size())];
        bool label = failure.by_vertex ? graph_->rows[u].contains(failure.judge) : parts_[failure.judge].opinion[u];
        if (label != majority || draws == 0) return u;
    }
}

void PartitionRepair::step(bool keep_sizes) {
    effort.spend(cost::node);
    int u = below(2) ? culprit(failures_[below(failures_.size())]) : below(vertices());
    int v = below(vertices()), from = part_of_[u], to = part_of_[v];
    if (!keep_sizes && below(2)) to = below(parts_.size());
    if (from == to) return;
    bool swaps_sizes = parts_[from].size() == parts_[to].size() + 1;
    bool goes_alone = keep_sizes ? swaps_sizes && below(8) == 0 : to != part_of_[v] || below(2);
    if (goes_alone) v = -1;
    double allowed = -temperature * std::log((random_() + 1.0) / 4294967296.0);
    std::int64_t change = v < 0 ? move_change(u, to) : exchange_change(u, v);
    if (change > allowed + base_weight) return;  // the pairs are unlikely to make up for more
    change -= pair_cost(from, to);
    apply(u, to, v);
    change += pair_cost(from, to);
    if (change <= allowed) cost_ += change;
    else apply(u, from, v);
}

// What exchanging u and v adds to the cost of the vertices' conditions.
std::int64_t PartitionRepair::exchange_change(int u, int v) {
    Span leaving = graph_->rows[u], coming = graph_->rows[v];
    effort.spend(cost::search * (leaving.size() + coming.size()));
    for (int x : leaving) --shift_[x];
    for (int x : coming) ++shift_[x];
    const Part &a = parts_[part_of_[u]], &b = parts_[part_of_[v]];
    int size_a = a.size(), size_b = b.size(), budget_a = budgets_[size_a], budget_b = budgets_[size_b];
    std::int64_t change = 0;
    for (Span neighbours : {leaving, coming}) {
        for (int x : neighbours) {
            int shift = std::exchange(shift_[x], 0), in_a = a.vertices.count[x], in_b = b.vertices.count[x];
            change += a.vertices.weight[x] * (excess(in_a + shift, size_a, budget_a) - excess(in_a, size_a, budget_a));
            change += b.vertices.weight[x] * (excess(in_b - shift, size_b, budget_b) - excess(in_b, size_b, budget_b));
        }
    }
    return change;
}

HOT_LOOP static std::int64_t resize_change(const int* count, const int* weight, const int* joined, int vertices, int size,
                                           int sign, const int* budgets) {
    int before = budgets[size], after = budgets[size + sign];
    std::int64_t change = 0;
    for (int x = 0; x < vertices; ++x)
        change += weight[x] * (excess(count[x] + sign * joined[x], size + sign, after) - excess(count[x], size, before));
    return change;
}

// The same for moving u alone. That changes two sizes, which every vertex feels.
std::int64_t PartitionRepair::move_change(int u, int to) {
    effort.spend(vertices() + cost::entry * graph_->rows[u].size());
    for (int x : graph_->rows[u]) shift_[x] = 1;
    std::int64_t change = 0;
    for (auto [b, sign] : {std::pair{part_of_[u], -1}, {to, 1}}) {
        const Conditions& on = parts_[b].vertices;
        change +=
            resize_change(on.count.data(), on.weight.data(), shift_.data(), vertices(), parts_[b].size(), sign, budgets_.data());
    }
    for (int x : graph_->rows[u]) shift_[x] = 0;
    return change;
}

// The cost of all pairs that have part a or part b on either side.
std::int64_t PartitionRepair::pair_cost(int a, int b) {
    auto cost_of = [&](int own, int judge) {
        const Part& part = parts_[own];
        return std::int64_t{part.parts.weight[judge]} * excess(part.parts.count[judge], part.size(), budgets_[part.size()]);
    };
    std::int64_t total = 0;
    for (int c = 0; c < static_cast<int>(parts_.size()); ++c) {
        total += cost_of(a, c) + cost_of(b, c);
        if (c != a && c != b) total += cost_of(c, a) + cost_of(c, b);
    }
    effort.spend(4 * cost::search * parts_.size());
    return total;
}

// Puts u in the part `to`, and v, unless it is -1, where u was.
void PartitionRepair::apply(int u, int to, int v) {
    int from = part_of_[u];
    transfer(u, to);
    if (v >= 0) transfer(v, from);
    for (int part : {from, to}) {
        if (v < 0) {
            for (int x = 0; x < vertices(); ++x) update_opinion(x, part);
            effort.spend(cost::entry * vertices());
        } else {
            for (int moved : {u, v})
                for (int x : graph_->rows[moved]) update_opinion(x, part);
        }
    }
}

// Leaves the opinions of the two parts out of date.
void PartitionRepair::transfer(int u, int to) {
    Part &old_part = parts_[part_of_[u]], &new_part = parts_[to];
    int last = old_part.members.back();
    old_part.members[place_[last] = place_[u]] = last;
    old_part.members.pop_back();
    place_[u] = new_part.size();
    new_part.members.push_back(u);
    part_of_[u] = to;
    for (int x : graph_->rows[u]) --old_part.vertices.count[x], ++new_part.vertices.count[x];
    for (std::size_t c = 0; c < parts_.size(); ++c) {
        old_part.parts.count[c] -= parts_[c].opinion[u];
        new_part.parts.count[c] += parts_[c].opinion[u];
    }
    effort.spend(cost::search * (graph_->rows[u].size() + parts_.size()));
}

void PartitionRepair::update_opinion(int vertex, int b) {
    Part& part = parts_[b];
    char opinion = 2 * part.vertices.count[vertex] > part.size();
    if (opinion == part.opinion[vertex]) return;
    part.opinion[vertex] = opinion;
    parts_[part_of_[vertex]].parts.count[b] += opinion ? 1 : -1;
}

}  // namespace kernel
