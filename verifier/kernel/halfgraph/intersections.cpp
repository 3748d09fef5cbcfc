#include "halfgraph/intersections.hpp"

#include <tuple>

namespace kernel {

namespace {

constexpr int max_depth = 400;  // as in the checker
constexpr std::size_t max_compared = 512;

// Whether the row is the intersection of some of the first records. It then adds no intersection, and so no step to any chain.
HOT_LOOP bool is_redundant(Span row, const Bits& bits, const Bits& records, std::size_t offset) {
    std::size_t words = bits.size(), end = std::min(records.size(), max_compared * (offset + words));
    Bits common;
    for (std::size_t at = offset; at < end; at += offset + words) {
        const Word* other = &records[at];
        if (row.size() > 0 && !has_bit(other, *row.begin())) continue;
        std::size_t w = 0;
        while (w < words && !(bits[w] & ~other[w])) ++w;
        if (w < words) continue;
        if (common.empty()) common.assign(other, other + words);
        for (w = 0; w < words; ++w) common[w] &= other[w];
        if (common == bits) return true;
    }
    return false;
}

}  // namespace

void Intersections::prepare() {
    matrix_->prepare(effort);
    tally_.assign(matrix_->columns.size(), {});
    if (!concepts_.empty()) return;
    record_words_ = key_words + words_for(tally_.size());
    Bits records;
    const Lists& rows = matrix_->rows;
    Ids order = rows.distinct(effort);
    effort.sort(order.begin(), order.end(),
                [&](int a, int b) { return std::pair(rows[b].size(), a) < std::pair(rows[a].size(), b); });
    for (int row : order) {
        Bits bits(record_words_ - key_words);
        for (int point : rows[row]) set_bit(bits.data(), point);
        effort.pace(cost::entry * (rows[row].size() + max_compared) + record_words_);
        if (is_redundant(rows[row], bits, records, key_words)) continue;
        Key key = Key::of(row_kind, row);
        records.insert(records.end(), {key.low, key.high});
        records.insert(records.end(), bits.begin(), bits.end());
    }
    concepts_ = std::move(records);
}

Bits Intersections::holding(const Bits& concepts, const Part& part) {
    std::size_t words = record_words_;
    Bits holders(part.size * words);
    Word* next = holders.data();
    for (const Word* record = concepts.data(); record != concepts.data() + concepts.size(); record += words)
        if (has_bit(record + key_words, part.point)) next = std::copy_n(record, words, next);
    effort.spend(cost::entry * concepts.size() / words + holders.size() + cost::node);
    return holders;
}

std::optional<int> Intersections::height(int below) {
    below_ = std::min(below, max_depth);
    return height_above(concepts_, all_bits(tally_.size()), 0, 0);
}

// `points` has one of each kind that could split the concepts.
std::optional<int> Intersections::height_above(const Bits& concepts, const Bits& points, int depth, std::size_t words_held) {
    if (words_held > max_words_) return gave_up_ = true, std::nullopt;
    if (std::max(at_least_, depth) >= below_ || effort.exhausted()) return at_least_ = std::max(at_least_, depth), std::nullopt;
    int height = 0;
    if (concepts.size() == record_words_) {
        const Word* row = &concepts[key_words];
        height = may_end_empty_ && count_common(row, row, points.size()) < matrix_->columns.size();
    } else {
        std::vector<Part> parts = parts_of(concepts, points);
        Bits splitting(points.size());
        for (const Part& part : parts) set_bit(splitting.data(), part.point);
        for (const Part& part : parts) {
            // Each step loses a concept.
            if (part.size + may_end_empty_ <= height) break;
            std::optional<int> above = memo_.find(part.key);
            if (!above) {
                above = height_above(holding(concepts, part), splitting, depth + 1, words_held + part.size * record_words_);
                if (!above) return std::nullopt;
                memo_.store(part.key, *above);
            }
            height = std::max(height, *above + 1);
        }
    }
    at_least_ = std::max(at_least_, depth + height);
    return at_least_ < below_ ? std::optional(height) : std::nullopt;
}

// The distinct parts that are neither empty nor whole, largest first.
std::vector<Intersections::Part> Intersections::parts_of(const Bits& concepts, const Bits& points) {
    int count = concepts.size() / record_words_;
    for (std::size_t at = 0; at < concepts.size(); at += record_words_) {
        const Key key{concepts[at], concepts[at + 1]};
        const Word* bits = &concepts[at + key_words];
        int entries = 0;
        for (std::size_t w = 0; w < points.size(); ++w) {
            for (Word rest = bits[w] & points[w]; rest; rest &= rest - 1, ++entries) {
                Part& part = tally_[64 * w + __builtin_ctzll(rest)];
                part.key += key;
                ++part.size;
            }
        }
        effort.spend(cost::entry * entries + points.size());
    }
    std::vector<Part> parts;
    each_bit(points, [&](int point) {
        Part part = std::exchange(tally_[point], {});
        if (part.size > 0 && part.size < count) parts.push_back({part.key, part.size, point});
    });
    effort.sort(parts.begin(), parts.end(), [](const Part& a, const Part& b) {
        return std::tie(b.size, a.key.low, a.point) < std::tie(a.size, b.key.low, b.point);
    });
    effort.spend((cost::sorted + cost::call) * parts.size());
    parts.erase(std::unique(parts.begin(), parts.end(), [](const Part& a, const Part& b) { return a.key == b.key; }),
                parts.end());
    return parts;
}

}  // namespace kernel
