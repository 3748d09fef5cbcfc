#include "tally.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace checker {

RankedRows::RankedRows(Lines rows, Lines columns, Clock& clock)
    : columns_(columns), point_at_(columns.count), rank_of_(columns.count), starts_(rows.count + 1) {
    std::iota(point_at_.begin(), point_at_.end(), 0);
    std::stable_sort(point_at_.begin(), point_at_.end(), [&](int a, int b) {
        clock.pass(0);
        return columns[a].size() > columns[b].size();
    });
    for (int rank = 0; rank < columns.count; ++rank) rank_of_[point_at_[rank]] = rank;

    std::vector<std::uint8_t> bits(columns.count / 8 + 1);
    Numbers groups;
    for (int row = 0; row < rows.count; ++row) {
        for (int point : rows[row]) {
            int rank = rank_of_[point];
            if (bits[rank / 8] == 0) groups.push_back(rank / 8);
            bits[rank / 8] |= 1 << rank % 8;
        }
        std::sort(groups.begin(), groups.end());
        for (int group : groups) bytes_.push_back(256u * group + std::exchange(bits[group], 0));
        groups.clear();
        starts_[row + 1] = bytes_.size();
        clock.pass(rows[row].size());
    }
}

int RankedRows::points_with(std::int64_t ones) const {
    auto has_enough = [&](int point) { return columns_[point].size() >= ones; };
    return std::partition_point(point_at_.begin(), point_at_.end(), has_enough) - point_at_.begin();
}

Tally::Tally(const RankedRows& rows) : rows_(rows), sums_(rows.rank_of_.size() / 8 + 1), is_used_(sums_.size()) {
    for (int byte = 0; byte < 256; ++byte)
        for (int bit = 0; bit < 8; ++bit) masks_[byte].lanes[bit] = byte >> bit & 1 ? ~0u : 0u;
}

std::int64_t Tally::add(int row, std::uint32_t weight, int ranks) {
    const std::uint32_t *first = rows_.bytes_.data() + rows_.starts_[row], *last = rows_.bytes_.data() + rows_.starts_[row + 1];
    const std::uint32_t beyond = 256u * ((ranks + 7) / 8), *at = first;
    Group* sums = sums_.data();
    int* is_used = is_used_.data();
    for (; at < last && *at < beyond; ++at) {
        int group = *at / 256;
        sums[group].lanes += masks_[*at % 256].lanes & weight;
        if (is_used[group]) continue;
        is_used[group] = true;
        used_.push_back(group);
    }
    return at - first;
}

void Tally::clear() {
    for (int group : used_) {
        sums_[group] = {};
        is_used_[group] = false;
    }
    used_.clear();
}

Numbers Tally::between(std::int64_t least, std::int64_t most) const {
    Numbers points;
    for (int group : used_)
        for (int rank = 8 * group; rank < 8 * group + 8; ++rank)
            if (least <= at_rank(rank) && at_rank(rank) <= most) points.push_back(rows_.point_at_[rank]);
    return points;
}

}  // namespace checker
