// Colour refinement. Each label of each point has a colour. In a round, a row is hashed by the colours of its labels, and a
// label by the rows that have it. When no round splits a cell of equal colours, one label of the largest cell is singled out,
// and so on until all colours differ. They then serve as names. Where there are few points, rounds go by the counts of pairs of
// labels instead, and the rows are read only if those leave a large cell.
//
// Two labellings of one set with equal keys differ by a symmetry. With ties broken at random that is a random symmetry, and
// a few of those have the same orbits as the whole group.
#include "symmetry/finder.hpp"

#include <set>
#include <stdexcept>
#include <unordered_map>

namespace kernel {

namespace {

// If singling out this many labels in turn splits nothing else, the rest of the cell is taken to be interchangeable.
constexpr int patience = 6;
constexpr int max_useless_symmetries = 2;
constexpr int cost_per_label = 16;  // in a round

}  // namespace

// Each group of equal points is joined to its partners through its lowest point. So under symmetries, pairs lead from any
// point of an orbit to any other.
Map Labelling::onto(const Labelling& other) const {
    Map map;
    auto pair = [&](const Named& from, const Named& to) { map.push_back({from.point, to.point, from.flip != to.flip}); };
    for (auto from = points.begin(), to = other.points.begin(); from != points.end() && to != other.points.end();) {
        const Named &first_from = *from, &first_to = *to;
        for (; from != points.end() && from->name == first_from.name; ++from) pair(*from, first_to);
        for (++to; to != other.points.end() && to->name == first_to.name; ++to) pair(first_from, *to);
    }
    return map;
}

std::int64_t Finder::round_cost(const PackedRows& packed, int rows, int points, std::int64_t ones) {
    return Reduced::cost_of_passes(packed, rows, points, ones) + 2 * cost_per_label * std::int64_t{points} + cost::node;
}

Finder::Finder(const PackedRows& packed, const Ids& rows, bool flips, Ids& per_point, Effort& effort, std::int64_t budget)
    : flips_(flips), effort_(effort), limit_(effort.spent() + budget), reduced_(packed, rows, flips, per_point, effort),
      colours_(reduced_.kinds(), {0, flips ? 0u : 1u}) {
    if (PairCounts::pay(packed.is_dense(), rows.size(), reduced_.kinds())) pairs_.emplace(reduced_, effort);
    cells_ = refine(colours_, cells_of(colours_));
}

int Finder::kind_of(int point) const {
    auto member = std::partition_point(reduced_.members().begin(), reduced_.members().end(),
                                       [&](auto& each) { return each.point < point; });
    if (member == reduced_.members().end() || member->point != point)
        throw std::invalid_argument("the point does not split the rows");
    return member->kind;
}

Hashes Finder::hash_rows(const Colours& colours) const {
    Word of_empty_row = 0;
    Hashes weights;
    for (auto [zero, one] : colours) {
        of_empty_row += zero;
        weights.push_back(one - zero);
    }
    Hashes hashes = reduced_.sum_rows(weights);
    for (Word& hash : hashes) hash = mix(hash + of_empty_row);
    return hashes;
}

Finder::Colours Finder::recoloured_by_pairs(Colours colours) const {
    std::vector<std::uint32_t> shortened;
    shortened.reserve(2 * colours.size());
    for (const auto& both : colours)
        for (Word colour : both) shortened.push_back(mix(colour) | 1);
    std::vector<std::uint32_t> sums = pairs_->weigh(shortened);
    for (std::size_t i = 0; i < sums.size(); ++i) colours[i / 2][i % 2] = mix(colours[i / 2][i % 2] + sums[i]);
    effort_.spend(colours.size() * colours.size() + cost::node);
    return colours;
}

Finder::Colours Finder::recoloured_by_rows(Colours colours) const {
    Hashes sums = reduced_.sum_columns(hash_rows(colours));
    for (std::size_t kind = 0; kind < colours.size(); ++kind)
        colours[kind] = {mix(colours[kind][0] + sums.back() - sums[kind]), mix(colours[kind][1] + sums[kind])};
    effort_.spend(cost::node);
    return colours;
}

Finder::Cells Finder::cells_of(const Colours& colours) {
    struct Cell {
        Word colour;
        std::size_t size;
    };
    // Colours are hashes already, so their low bits can place them in a table.
    std::size_t slots = 8;
    while (slots < 4 * colours.size()) slots *= 2;
    std::vector<Cell> table(slots);
    Cells cells{0, std::nullopt, 1};
    for (const auto& both : colours) {
        for (Word colour : both) {
            std::size_t at = colour & (slots - 1);
            while (table[at].size > 0 && table[at].colour != colour) at = (at + 1) & (slots - 1);
            std::size_t size = table[at].size + 1;
            table[at] = {colour, size};
            cells.count += size == 1;
            // Of equally large cells the lowest colour wins, whatever the order of the points.
            if (size > cells.largest_size || (size == cells.largest_size && colour < cells.largest))
                cells = {cells.count, colour, size};
        }
        effort_.spend(2 * cost_per_label);
    }
    return cells;
}

// Until a round splits no cell. That round is undone, so it can be spared where the number of cells to come is known.
Finder::Cells Finder::refine(Colours& colours, Cells cells, std::size_t expected) {
    auto splits = [&](Colours next) {
        Cells now = cells_of(next);
        if (now.count <= cells.count) return false;
        colours.swap(next);
        cells = now;
        return true;
    };
    for (std::size_t at_first = cells.count; cells.largest && cells.count != expected && effort_.spent() <= limit_;) {
        if (pairs_ && splits(recoloured_by_pairs(colours))) continue;
        // Where the pairs do their job, two labels that they cannot tell apart are nearly always symmetric. In a design they
        // split nothing, or less than the rows do.
        if (!needs_rows_ && cells.count > at_first && cells.largest_size == 2) break;
        if (!splits(recoloured_by_rows(colours))) break;
        needs_rows_ = true;
    }
    return cells;
}

// Gives one label of the cell a colour of its own, or each of them.
void Finder::single_out(Colours& colours, Word cell, bool all, Word& seed) {
    Ids labels;
    for (std::size_t i = 0; i < 2 * colours.size(); ++i)
        if (colours[i / 2][i % 2] == cell) labels.push_back(i);
    for (std::size_t done = 0; done < (all ? labels.size() : 1); ++done) {
        std::swap(labels[done], labels[done + (seed = mix(seed)) % (labels.size() - done)]);
        Word &chosen = colours[labels[done] / 2][labels[done] % 2], &opposite = colours[labels[done] / 2][1 - labels[done] % 2];
        chosen = mix(chosen + 2 * done);
        opposite = mix(opposite + 2 * done + 1);
    }
}

std::optional<Labelling> Finder::label(Word seed) {
    Colours colours = colours_;
    int fruitless = 0;
    Cells cells = cells_;
    for (std::size_t step = 0; cells.largest; ++step) {
        if (effort_.spent() > limit_) return std::nullopt;
        single_out(colours, *cells.largest, fruitless >= patience, seed);
        Cells singled_out = cells_of(colours);
        cells = refine(colours, singled_out, step < trail_.size() ? trail_[step] : 0);
        if (step == trail_.size()) trail_.push_back(cells.count);
        fruitless = cells.count == singled_out.count ? fruitless + 1 : 0;
    }
    Labelling result;
    for (const Reduced::Member& member : reduced_.members()) {
        auto [zero, one] = colours[member.kind];
        bool flip = flips_ && zero < one;
        result.points.push_back({flip ? zero : one, member.point, flip != member.flip});
    }
    effort_.sort(result.points.begin(), result.points.end());
    for (auto [zero, one] : colours) result.key.high += mix(zero + one);
    for (Word hash : hash_rows(colours)) result.key.low += hash;
    return result;
}

std::vector<Map> Finder::symmetries(const Ids& points) {
    // A symmetry keeps colours, so there are at least as many orbits as colours.
    std::vector<bool> has_kind(colours_.size());
    std::set<Word> colours;
    Ids distinct;
    for (int point : points) {
        int kind = kind_of(point);
        if (!has_kind[kind]) distinct.push_back(point);
        has_kind[kind] = true;
        colours.insert(colours_[kind][0] + colours_[kind][1]);
        effort_.spend(cost::node);
    }
    std::vector<Map> found;
    std::size_t orbits = distinct.size();
    std::optional<Labelling> base = orbits > colours.size() ? label(0) : std::nullopt;
    for (int seed = 1, useless = 0; base && orbits > colours.size() && useless < max_useless_symmetries; ++seed) {
        std::optional<Labelling> other = label(seed);
        if (!other) break;
        found.push_back(other->key == base->key ? base->onto(*other) : Map{});
        std::vector<bool> firsts = firsts_of_orbits(found, distinct, effort_);
        std::size_t fewer = std::count(firsts.begin(), firsts.end(), true);
        useless = std::exchange(orbits, fewer) == fewer ? useless + 1 : 0;
        if (useless > 0) found.pop_back();
    }
    return found;
}

std::vector<bool> firsts_of_orbits(const std::vector<Map>& symmetries, const Ids& points, Effort& effort) {
    std::unordered_map<int, int> parent;  // a forest with a tree for each orbit
    auto root = [&](int point) {
        effort.spend(cost::call);
        int at = parent.try_emplace(point, point).first->second;
        while (parent[at] != at) at = parent[at] = parent[parent[at]];
        return at;
    };
    for (const Map& map : symmetries)
        for (Pair pair : map) parent[root(pair.point)] = root(pair.partner);
    std::set<int> seen;
    std::vector<bool> firsts;
    for (int point : points) firsts.push_back(seen.insert(root(point)).second);
    return firsts;
}

}  // namespace kernel
