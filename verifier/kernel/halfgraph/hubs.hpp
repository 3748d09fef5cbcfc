// A hub is a line that holds much of the other side of a sparse rectangle. If each of many small subrectangles went through
// its ones, the time would be quadratic. So the lines across are sorted once by which hubs hold them. Those of one kind
// that no other line of a subrectangle holds are twins there, and one of them is enough.
#pragma once

#include <map>

#include "halfgraph/rectangle.hpp"

namespace kernel {

class Hubs {
public:
    // The hubs are among `lists`, which are the lines of the side opposite to `side`.
    Hubs(const Distinct& rectangle, int side, const Lists& lists) : own_(rectangle.lines[side]), lists_(lists) {
        for (int i = 0; i < rectangle.size(!side) && hubs_.size() < max_hubs; ++i)
            if (rectangle.ones[!side][i] >= std::max(least_ones, rectangle.size(side) / largest_share))
                hubs_.push_back(rectangle.lines[!side][i]);
    }

    // Lines of `side` that show every pattern on `left` that any does. Nothing, if that would spare little.
    std::optional<Ids> without_twins(const Ids& left, Effort& effort) {
        auto is_hub = [&](int line) { return std::find(hubs_.begin(), hubs_.end(), line) != hubs_.end(); };
        if (hubs_.empty() || std::none_of(left.begin(), left.end(), is_hub)) return std::nullopt;
        std::size_t entries = 0;
        for (int line : left) entries += is_hub(line) ? 0 : lists_[line].size();
        if (entries > own_.size() / largest_share) return std::nullopt;
        if (kinds_.empty()) sort_into_kinds(effort);

        Ids kept;
        for (int line : left)
            if (!is_hub(line))
                for (int j : lists_[line])
                    if (std::binary_search(own_.begin(), own_.end(), j)) kept.push_back(j);
        effort.sort(kept.begin(), kept.end());
        kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
        std::size_t held = kept.size();
        for (const auto& [_, lines] : kinds_) {
            auto is_held = [&](int j) { return std::binary_search(kept.begin(), kept.begin() + held, j); };
            auto other = std::find_if_not(lines.begin(), lines.end(), is_held);
            if (other != lines.end()) kept.push_back(*other);
        }
        effort.sort(kept.begin(), kept.end());
        effort.spend(cost::call * (entries + kinds_.size()));
        return kept;
    }

    // The hubs that hold a line of `side`.
    Ids holding(int line) const {
        Ids hubs;
        for (int hub : hubs_)
            if (lists_[hub].contains(line)) hubs.push_back(hub);
        return hubs;
    }

private:
    static constexpr std::size_t max_hubs = 8;
    static constexpr int least_ones = 64, largest_share = 8;  // a hub holds one line in so many

    void sort_into_kinds(Effort& effort) {
        for (int j : own_) {
            kinds_[holding(j)].push_back(j);
            effort.pace(cost::call * hubs_.size());
        }
    }

    const Ids& own_;
    const Lists& lists_;
    Ids hubs_;
    std::map<Ids, Ids> kinds_;
};

}  // namespace kernel
