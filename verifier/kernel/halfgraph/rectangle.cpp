// Lines that are equal inside a rectangle are interchangeable, and a half-graph never
// uses two of them, so one of each group is enough.
#include "halfgraph/rectangle.hpp"

#include <utility>

namespace kernel {

namespace {

constexpr std::size_t min_slots = 16, slots_per_hash = 3, usual_lines = 64;
constexpr std::size_t entries_per_lookup = 32;

HOT_LOOP void count_ones(const Block& block, int side, const Ids& lines, const Bits& across, Ids& ones) {
    ones.resize(lines.size());
    for (std::size_t i = 0; i < lines.size(); ++i)
        ones[i] = count_common(block.line(side, lines[i]), across.data(), block.width[side]);
}

}  // namespace

Block::Block(Sides<Ids> lines, Effort& effort) : ids(std::move(lines)) {
    for (int side : {0, 1}) {
        width[side] = words_for(ids[!side].size());
        effort.pace(ids[side].size() * width[side]);
        bits[side].resize(ids[side].size() * width[side]);
    }
}

void Block::set(int side, int i, int j) {
    set_bit(&bits[side][static_cast<std::size_t>(i) * width[side]], j);
    set_bit(&bits[!side][static_cast<std::size_t>(j) * width[!side]], i);
}

void Reducer::prepare() {
    slot_.assign(std::max(matrix_.rows.size(), matrix_.columns.size()), 0);
    hashes_.assign(slot_.size(), 0);
}

void Reducer::start_table(std::size_t entries) {
    std::size_t size = min_slots;
    while (size < slots_per_hash * entries) size *= 2;
    table_.assign(size, 0);
}

bool Reducer::is_new(Word hash) {
    hash |= Word{1} << 63;
    for (std::size_t at = hash;; ++at) {
        Word& entry = table_[at & (table_.size() - 1)];
        if (entry == hash) return false;
        if (entry == 0) return entry = hash, true;
    }
}

// A list with all the ones of the line that are in `across`, and perhaps others. It lasts until the next call.
Span Reducer::ones_for(int side, int line, const Ids& across) {
    Span ones = lists(side)[line];
    if (static_cast<std::size_t>(ones.size()) <= entries_per_lookup * across.size()) return ones;
    looked_up_.clear();
    for (int j : across)
        if (ones.contains(j)) looked_up_.push_back(j);
    effort_.spend(cost::call * across.size());
    return {looked_up_.data(), looked_up_.data() + looked_up_.size()};
}

Distinct Reducer::distinct(const Ids& concepts, const Ids& points) {
    int side = points.size() < concepts.size();
    const Ids &shorter = side ? points : concepts, &longer = side ? concepts : points;
    auto inside = [&](int j) { return std::binary_search(longer.begin(), longer.end(), j); };
    Distinct result;

    // Twins on one side do not affect which lines of the other side are twins.
    Ids touched;
    start_table(shorter.size());
    for (int i : shorter) {
        Word hash = 0;
        Span line = ones_for(side, i, longer);
        for (int j : line) {
            if (slot_[j] == 0) {
                effort_.pace(cost::call);
                slot_[j] = inside(j) ? 1 : -1;
                touched.push_back(j);
            }
            if (slot_[j] > 0) hash += mix(j);
        }
        effort_.spend(cost::search * (line.size() + 1));
        if (!is_new(hash)) continue;
        result.lines[side].push_back(i);
        for (int j : line)
            if (slot_[j] > 0) ++slot_[j], hashes_[j] += mix(i);
    }
    // One untouched line stands for all the empty ones.
    auto empty = std::find_if(longer.begin(), longer.end(), [&](int j) { return slot_[j] == 0; });
    if (empty != longer.end()) slot_[*empty] = 1, touched.push_back(*empty);
    effort_.sort(touched.begin(), touched.end());
    start_table(touched.size());
    for (int j : touched) {
        effort_.pace(cost::search);
        if (slot_[j] > 0 && is_new(hashes_[j])) {
            result.lines[!side].push_back(j);
            result.ones[!side].push_back(slot_[j] - 1);
        } else {
            slot_[j] = 0;
        }
    }
    for (int i : result.lines[side]) {
        Span line = ones_for(side, i, longer);
        effort_.pace(cost::entry * (line.size() + 1));
        result.ones[side].push_back(std::count_if(line.begin(), line.end(), [&](int j) { return slot_[j] > 0; }));
    }
    for (int j : touched) slot_[j] = 0, hashes_[j] = 0;
    effort_.spend(cost::sorted * touched.size());
    return result;
}

Block Reducer::block(const Distinct& rectangle) {
    Block result(rectangle.lines, effort_);
    int side = rectangle.size(1) < rectangle.size(0);
    for (int j = 0; j < rectangle.size(!side); ++j) slot_[rectangle.lines[!side][j]] = j + 1;
    for (int i = 0; i < rectangle.size(side); ++i) {
        Span line = ones_for(side, rectangle.lines[side][i], rectangle.lines[!side]);
        for (int j : line)
            if (slot_[j]) result.set(side, i, slot_[j] - 1);
        effort_.pace(cost::search * line.size());
    }
    for (int j : rectangle.lines[!side]) slot_[j] = 0;
    return result;
}

Distinct Reducer::distinct(const Block& block, Sides<Bits>& members) {
    Distinct result;
    for (int side : {0, 1}) {
        Ids& lines = result.lines[side];
        lines.reserve(std::min<std::size_t>(block.ids[side].size(), usual_lines));
        each_bit(members[side], [&](int i) { lines.push_back(i); });
        effort_.spend(lines.size() * (3 * block.width[side] + cost::search));
        start_table(lines.size());
        auto is_twin = [&](int i) {
            Word hash = 0;
            for (int w = 0; w < block.width[side]; ++w) hash = mix(hash ^ (block.line(side, i)[w] & members[!side][w]));
            if (is_new(hash)) return false;
            clear_bit(members[side].data(), i);
            return true;
        };
        lines.erase(std::remove_if(lines.begin(), lines.end(), is_twin), lines.end());
    }
    for (int side : {0, 1}) count_ones(block, side, result.lines[side], members[!side], result.ones[side]);
    return result;
}

Block Reducer::block(const Block& outer, const Sides<Bits>& members, const Distinct& rectangle) {
    Sides<Ids> ids;
    for (int side : {0, 1})
        for (int i : rectangle.lines[side]) ids[side].push_back(outer.ids[side][i]);
    Block result(std::move(ids), effort_);
    int side = rectangle.size(1) < rectangle.size(0);
    for (int j = 0; j < rectangle.size(!side); ++j) slot_[rectangle.lines[!side][j]] = j;
    for (int i = 0; i < rectangle.size(side); ++i) {
        Bits ones = side_of(members[!side], outer.line(side, rectangle.lines[side][i]), true);
        each_bit(ones, [&](int j) { result.set(side, i, slot_[j]); });
        effort_.spend(cost::entry * rectangle.ones[side][i]);
        effort_.pace(ones.size());
    }
    for (int j : rectangle.lines[!side]) slot_[j] = 0;
    return result;
}

}  // namespace kernel
