#include "halfgraph/intersections.hpp"

#include <tuple>

namespace kernel {

namespace {

constexpr int max_depth = 400;  // as in the checker

}  // namespace

void Intersections::prepare() {
    matrix_->prepare(effort);
    tally_.assign(matrix_->columns.size(), {});
    if (!keys_.empty()) return;
    concepts_ = matrix_->rows.distinct(effort);
    rows_ = BitRows(matrix_->rows.size(), tally_.size());
    for (int row : concepts_) {
        for (int point : matrix_->rows[row]) set_bit(rows_[row], point);
        effort.pace(cost::entry * matrix_->rows[row].size() + cost::search);
    }
    keys_ = keys_of(row_kind, matrix_->rows.size(), effort);
}

std::optional<int> Intersections::height(int below) {
    below_ = std::min(below, max_depth);
    return height_above(concepts_, all_bits(tally_.size()), 0);
}

// `points` has one of each kind that could split the concepts.
std::optional<int> Intersections::height_above(const Ids& concepts, const Bits& points, int depth) {
    if (std::max(at_least_, depth) >= below_ || effort.exhausted()) return at_least_ = std::max(at_least_, depth), std::nullopt;
    int height = 0;
    if (concepts.size() == 1) {
        height = may_end_empty_ && matrix_->rows[concepts[0]].size() < matrix_->columns.size();
    } else {
        std::vector<Part> parts = parts_of(concepts, points);
        Bits splitting(points.size());
        for (const Part& part : parts) set_bit(splitting.data(), part.point);
        for (const Part& part : parts) {
            // Each step loses a concept.
            if (part.size + may_end_empty_ <= height) break;
            std::optional<int> above = memo_.find(part.key);
            if (!above) {
                Ids holders;
                holders.reserve(part.size);
                for (int row : concepts)
                    if (has_bit(rows_[row], part.point)) holders.push_back(row);
                effort.spend(cost::entry * concepts.size() + cost::node);
                above = height_above(holders, splitting, depth + 1);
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
std::vector<Intersections::Part> Intersections::parts_of(const Ids& concepts, const Bits& points) {
    for (int row : concepts) {
        const Key key = keys_[row];
        const Word* bits = rows_[row];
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
        if (part.size > 0 && part.size < static_cast<int>(concepts.size())) parts.push_back({part.key, part.size, point});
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
