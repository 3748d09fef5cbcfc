#include "halfgraph/rectangle.hpp"

#include <algorithm>
#include <numeric>

#include "table.hpp"

namespace checker {

namespace {

constexpr int steps_per_lookup = 16;

// Visits the ones of a line that are in `across`, and perhaps others.
template <class Visit>
void visit_ones(Range<int> ones, const Numbers& across, Clock& clock, Visit visit) {
    std::int64_t lookups = steps_per_lookup * static_cast<std::int64_t>(across.size());
    if (ones.size() <= lookups) std::for_each(ones.begin(), ones.end(), visit);
    else
        for (int other : across)
            if (std::binary_search(ones.begin(), ones.end(), other)) visit(other);
    clock.pass(std::min(ones.size(), lookups));
}

COUNTS_BITS void count_ones(const Grid& grid, int side, const Numbers& lines, const Set& across, int* ones) {
    for (int i : lines) *ones++ = count_shared(grid.line(side, i), across.data(), grid.words[side]);
}

}  // namespace

Set all_of(int size) {
    Set set((size + 63) / 64, ~std::uint64_t{0});
    if (size % 64) set.back() >>= 64 - size % 64;
    return set;
}

// Giving each place, from the fewest ones up, the sparsest line that has enough leaves the most zeros.
bool Untwinned::degrees_allow(Sequence sequence) const {
    for (int side : {0, 1}) {
        int places = sequence.places(side), others = sequence.length - places, across = ones[1 - side].size();
        int need = side == 0 ? sequence.first : sequence.side_at(true) == 0, done = need + places;
        Numbers lines_with(across + 1);
        for (int count : ones[side]) ++lines_with[count];
        for (int count = 0; count <= across; ++count)
            for (int left = lines_with[count]; left > 0 && need < done && need <= count; --left, ++need)
                if (across - count < others - need) return false;
        if (need < done) return false;
    }
    return true;
}

Grid::Grid(Rectangle rectangle) : lines(std::move(rectangle)) {
    for (int side : {0, 1}) {
        words[side] = (size(1 - side) + 63) / 64;
        bits[side].resize(static_cast<std::size_t>(size(side)) * words[side]);
    }
}

void Grid::set(int side, int i, int j) {
    add(&bits[side][static_cast<std::size_t>(i) * words[side]], j);
    add(&bits[1 - side][static_cast<std::size_t>(j) * words[1 - side]], i);
}

Untwinned Grid::without_twins(Both<Set> members, Clock& clock) const {
    Untwinned result;
    for (int side : {0, 1}) {
        const Set& across = members[1 - side];
        Numbers& kept = result.lines[side];
        kept.reserve(size(side));
        RowIndex index(size(side));
        for (std::size_t at = 0; at < members[side].size(); ++at) {
            for (std::uint64_t rest = members[side][at]; rest; rest &= rest - 1) {
                int i = 64 * at + __builtin_ctzll(rest);
                std::uint64_t hash = 0;
                for (int w = 0; w < words[side]; ++w)
                    hash = (hash ^ hash >> 29 ^ (line(side, i)[w] & across[w])) * 0x9e3779b97f4a7c15;
                auto is_equal = [&](int other) {
                    for (int w = 0; w < words[side]; ++w)
                        if ((line(side, i)[w] ^ line(side, other)[w]) & across[w]) return false;
                    return true;
                };
                if (index.find(hash ^ hash >> 32, is_equal, i) == i) kept.push_back(i);
                else drop(members[side].data(), i);
            }
            clock.pass(64 * words[side]);
        }
    }
    for (int side : {0, 1}) {
        result.ones[side].resize(result.lines[side].size());
        count_ones(*this, side, result.lines[side], members[1 - side], result.ones[side].data());
        for (int& i : result.lines[side]) i = lines[side][i];
    }
    return result;
}

Matrix::Matrix(Lines rows, Lines columns, Clock& clock)
    : lines{rows, columns}, clock(clock), slot_(std::max(rows.count, columns.count)) {}

Rectangle Matrix::whole() const {
    Rectangle all{Numbers(lines[0].count), Numbers(lines[1].count)};
    for (Numbers& side : all) std::iota(side.begin(), side.end(), 0);
    return all;
}

Grid Matrix::grid(Rectangle rectangle) {
    Grid grid(std::move(rectangle));
    Both<std::int64_t> entries{};
    for (int side : {0, 1})
        for (int line : grid.lines[side]) entries[side] += lines[side][line].size();
    int side = entries[1] < entries[0];
    const Numbers& across = grid.lines[1 - side];
    for (std::size_t j = 0; j < across.size(); ++j) slot_[across[j]] = j + 1;
    for (int i = 0; i < grid.size(side); ++i)
        visit_ones(lines[side][grid.lines[side][i]], across, clock, [&](int other) {
            if (slot_[other]) grid.set(side, i, slot_[other] - 1);
        });
    for (int other : across) slot_[other] = 0;
    return grid;
}

Untwinned Matrix::without_twins(const Numbers& concepts, const Numbers& points) {
    int side = points.size() < concepts.size();
    const Numbers &own = side ? points : concepts, &across = side ? concepts : points;

    // A copy without the lines across that have no one, but for the first of them.
    Numbers touched, items;
    std::vector<std::int64_t> starts{0};
    for (int line : own) {
        visit_ones(lines[side][line], across, clock, [&](int other) {
            if (!slot_[other] && !std::binary_search(across.begin(), across.end(), other)) return;
            if (!slot_[other]++) touched.push_back(other);
            items.push_back(other);
        });
        starts.push_back(items.size());
    }
    auto empty = std::find_if(across.begin(), across.end(), [&](int other) { return !slot_[other]; });
    if (empty != across.end()) touched.push_back(*empty);
    std::sort(touched.begin(), touched.end());
    for (std::size_t j = 0; j < touched.size(); ++j) slot_[touched[j]] = j;
    for (int& item : items) item = slot_[item];
    for (int other : touched) slot_[other] = 0;
    Lines copy{starts.data(), items.data(), static_cast<int>(own.size())};
    std::vector<std::int64_t> other_starts(touched.size() + 1);
    Numbers other_items(items.size());
    transpose(copy, touched.size(), other_starts.data(), other_items.data(), clock);

    Untwinned result;
    Numbers kept = distinct({other_starts.data(), other_items.data(), static_cast<int>(touched.size())}, clock);
    Numbers is_kept(touched.size()), ones(touched.size());
    for (int j : kept) is_kept[j] = 1;
    for (int i : distinct(copy, clock)) {
        result.lines[side].push_back(own[i]);
        int& count = result.ones[side].emplace_back();
        for (int j : copy[i]) count += is_kept[j], ++ones[j];
        clock.pass(copy[i].size());
    }
    for (int j : kept) {
        result.lines[1 - side].push_back(touched[j]);
        result.ones[1 - side].push_back(ones[j]);
    }
    return result;
}

}  // namespace checker
