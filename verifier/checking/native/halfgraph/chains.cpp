#include "halfgraph/chains.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace checker {

namespace {

using Points = std::vector<std::uint64_t>;    // as bits
using Concepts = std::vector<std::uint64_t>;  // copies of the rows' bits, end to end, which spares scattered reads

struct PointsHash {
    std::size_t operator()(const Points& set) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(set.data()), set.size() * sizeof set[0]});
    }
};

// A set of all the concepts that hold some points is known by the intersection of those concepts.
class Chains {
public:
    Chains(int points, bool may_end_empty, int most, Clock& clock)
        : points_(points), words_((points + 63) / 64), may_end_empty_(may_end_empty), most_(most), counts_(points),
          meets_(points * words_), clock_(clock) {}

    // A row that is the intersection of others adds no intersection, so it may be left out. The fullest come first.
    Concepts copy_of(Lines rows, Range<int> concepts) {
        Numbers order(concepts.begin(), concepts.end());
        std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return rows[a].size() > rows[b].size(); });
        Concepts kept;
        for (int row : order) {
            Points bits(words_);
            for (int point : rows[row]) bits[point / 64] |= std::uint64_t{1} << point % 64;
            if (!is_intersection(bits, kept)) kept.insert(kept.end(), bits.begin(), bits.end());
            clock_.pass(rows[row].size() + compared * words_);
        }
        return kept;
    }

    // `points` has one of each kind that splits the concepts. Past the limit, the result only needs to show that.
    int steps_from(const Concepts& concepts, const Numbers& points, int depth) {
        if (depth > most_) return 0;
        if (concepts.size() == words_) return may_end_empty_ && ones(concepts) < points_;
        Numbers splitting;
        std::vector<int*> steps_of_parts;
        std::unordered_set<int*> seen;
        Points common;
        intersect_holders(concepts, points);
        for (int point : points) {
            if (counts_[point] == 0 || counts_[point] * words_ == concepts.size()) continue;
            common.assign(meets_.data() + point * words_, meets_.data() + (point + 1) * words_);
            int* steps = &steps_.try_emplace(common, unknown).first->second;
            if (!seen.insert(steps).second) continue;
            splitting.push_back(point);
            steps_of_parts.push_back(steps);
        }
        int longest = 0;
        for (std::size_t i = 0; i < splitting.size() && depth + longest <= most_; ++i) {
            if (*steps_of_parts[i] == unknown)
                *steps_of_parts[i] = steps_from(holders(concepts, splitting[i]), splitting, depth + 1);
            longest = std::max(longest, *steps_of_parts[i] + 1);
        }
        return longest;
    }

private:
    static constexpr int unknown = -1;
    static constexpr std::size_t compared = 512;

    // Of some of the first concepts.
    bool is_intersection(const Points& set, const Concepts& concepts) const {
        Points meet;
        for (std::size_t at = 0; at < std::min(concepts.size(), compared * words_); at += words_) {
            const std::uint64_t* other = &concepts[at];
            if (!std::equal(set.begin(), set.end(), other, [](auto own, auto its) { return (own & its) == own; })) continue;
            if (meet.empty()) meet.assign(other, other + words_);
            for (std::size_t w = 0; w < words_; ++w) meet[w] &= other[w];
            if (meet == set) return true;
        }
        return false;
    }

    static int ones(const Points& set) {
        int count = 0;
        for (std::uint64_t word : set) count += __builtin_popcountll(word);
        return count;
    }

    Concepts holders(const Concepts& concepts, int point) {
        Concepts part;
        for (auto row = concepts.begin(); row != concepts.end(); row += words_)
            if (row[point / 64] >> point % 64 & 1) part.insert(part.end(), row, row + words_);
        clock_.pass(concepts.size());
        return part;
    }

    // For each of the points, counts and intersects the concepts that hold it.
    void intersect_holders(const Concepts& concepts, const Numbers& points) {
        const std::size_t words = words_;
        Points wanted(words);
        for (int point : points) {
            wanted[point / 64] |= std::uint64_t{1} << point % 64;
            counts_[point] = 0;
            std::fill_n(&meets_[point * words], words, ~std::uint64_t{0});
        }
        clock_.pass(points.size() * words);
        for (const std::uint64_t* row = concepts.data(); row != concepts.data() + concepts.size(); row += words) {
            std::size_t held = 0;
            for (std::size_t at = 0; at < words; ++at) {
                for (std::uint64_t rest = row[at] & wanted[at]; rest; rest &= rest - 1, ++held) {
                    int point = 64 * at + __builtin_ctzll(rest);
                    std::uint64_t* __restrict meet = &meets_[point * words];
                    for (std::size_t w = 0; w < words; ++w) meet[w] &= row[w];
                    ++counts_[point];
                }
            }
            clock_.pass((held + 1) * words);
        }
    }

    int points_;
    std::size_t words_;
    bool may_end_empty_;
    int most_;
    Numbers counts_;
    Concepts meets_;  // an intersection for each point
    std::unordered_map<Points, int, PointsHash> steps_;
    Clock& clock_;
};

}  // namespace

int longest_chain(Lines rows, int points, Range<int> concepts, bool may_end_empty, int most, Clock& clock) {
    Numbers all(points);
    for (int point = 0; point < points; ++point) all[point] = point;
    Chains chains(points, may_end_empty, most, clock);
    return chains.steps_from(chains.copy_of(rows, concepts), all, 0);
}

}  // namespace checker
