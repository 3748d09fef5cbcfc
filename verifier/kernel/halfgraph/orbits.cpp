#include "halfgraph/orbits.hpp"

#include <unordered_map>

#include "symmetry/finder.hpp"

namespace kernel {

namespace {

constexpr int max_useless_symmetries = 2, cost_per_line = 256, cost_per_one = 16;

std::int64_t ones_of(const Distinct& rectangle) {
    return std::accumulate(rectangle.ones[1].begin(), rectangle.ones[1].end(), std::int64_t{0});
}

Ids identity(int size) {
    Ids ids(size);
    std::iota(ids.begin(), ids.end(), 0);
    return ids;
}

Lists rows_of(const Block& block, const Sides<Bits>& members, const Distinct& rectangle, Effort& effort) {
    Ids number(block.ids[1].size());
    for (int x = 0; x < rectangle.size(1); ++x) number[rectangle.lines[1][x]] = x;
    Lists::Storage rows(rectangle.size(0), ones_of(rectangle));
    std::int64_t entries = 0;
    for (int h = 0; h < rectangle.size(0); ++h) {
        each_bit(side_of(members[1], block.line(0, rectangle.lines[0][h]), true),
                 [&](int x) { rows.items[entries++] = number[x]; });
        rows.starts[h + 1] = entries;
        effort.spend(cost::call + block.width[0] + cost::entry * rectangle.ones[0][h]);
    }
    return Lists::from(std::move(rows));
}

// Where each row goes when the points move. Nothing if one goes to no row.
std::optional<Ids> moved_rows(const Lists& rows, const Ids& images, Effort& effort) {
    std::unordered_map<Word, int> row_with;
    std::vector<Word> moved(rows.size());
    for (int h = 0; h < rows.size(); ++h) {
        Word hash = 0;
        for (int x : rows[h]) hash += mix(x), moved[h] += mix(images[x]);
        row_with[hash] = h;
        effort.spend(2 * cost::call + cost::search * rows[h].size());
    }
    Ids result;
    for (Word hash : moved) {
        auto found = row_with.find(hash);
        if (found == row_with.end()) return std::nullopt;
        result.push_back(found->second);
        effort.pace(cost::call);
    }
    return result;
}

}  // namespace

std::int64_t Orbits::least_cost(const Distinct& rectangle) {
    return cost_per_one * ones_of(rectangle) + std::int64_t{cost_per_line} * (rectangle.size(0) + rectangle.size(1));
}

Orbits::Orbits(const Block& block, const Sides<Bits>& members, const Distinct& rectangle, int side, std::int64_t budget,
               Effort& effort)
    : orbit(identity(block.ids[side].size())) {
    Matrix matrix(rows_of(block, members, rectangle, effort), rectangle.size(1));
    matrix.prepare(effort);
    PackedRows packed(matrix, effort);
    Ids scratch;
    Finder finder(packed, identity(rectangle.size(0)), false, scratch, effort, budget);

    auto root = [&](int line) {
        while (orbit[line] != line) line = orbit[line] = orbit[orbit[line]];
        return line;
    };
    const Ids& lines = rectangle.lines[side];
    std::optional<Labelling> base = finder.label(0), other;
    for (int seed = 1, useless = 0; base && useless < max_useless_symmetries && (other = finder.label(seed)); ++seed) {
        ++useless;
        if (!(other->key == base->key)) continue;
        Ids images = identity(rectangle.size(1));
        for (Pair pair : base->onto(*other)) images[pair.point] = pair.partner;
        if (std::is_sorted(images.begin(), images.end())) continue;
        std::optional<Ids> rows = moved_rows(matrix.rows, images, effort);
        if (!rows) continue;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            int from = root(lines[i]), to = root(lines[side ? images[i] : (*rows)[i]]);
            if (from != to) orbit[from] = to, useless = 0;
        }
        if (useless > 0) continue;
        for (int& image : images) image = block.ids[1][rectangle.lines[1][image]];
        symmetries.push_back(std::move(images));
    }
    for (int line : lines) orbit[line] = root(line);
}

}  // namespace kernel
