#include "chains.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace checker {

namespace {

using Points = std::vector<std::uint64_t>;  // as bits

struct PointsHash {
    std::size_t operator()(const Points& set) const {
        return std::hash<std::string_view>()({reinterpret_cast<const char*>(set.data()), set.size() * sizeof set[0]});
    }
};

// A set of all the concepts that hold some points is known by the intersection of those concepts.
class Chains {
public:
    Chains(Lines rows, int points, bool may_end_empty, int most, Clock& clock)
        : rows_(rows), points_(points), words_((points + 63) / 64), may_end_empty_(may_end_empty), most_(most),
          bits_(rows.count * words_), clock_(clock) {
        for (int row = 0; row < rows.count; ++row) {
            for (int point : rows[row]) bits_[row * words_ + point / 64] |= std::uint64_t{1} << point % 64;
            clock.pass(rows[row].size());
        }
    }

    // `points` has one of each kind that splits the concepts. Past the limit, the result only needs to show that.
    int steps_from(const Numbers& concepts, const Numbers& points, int depth) {
        if (depth > most_) return 0;
        if (concepts.size() == 1) return may_end_empty_ && rows_[concepts[0]].size() < points_;
        Numbers splitting, part;
        std::vector<int*> steps_of_parts;
        std::unordered_set<int*> seen;
        Points common;
        for (int point : points) {
            select(concepts, point, part);
            if (part.empty() || part.size() == concepts.size()) continue;
            intersect(part, common);
            int* steps = &steps_.try_emplace(common, unknown).first->second;
            if (!seen.insert(steps).second) continue;
            splitting.push_back(point);
            steps_of_parts.push_back(steps);
        }
        int longest = 0;
        for (std::size_t i = 0; i < splitting.size() && depth + longest <= most_; ++i) {
            if (*steps_of_parts[i] == unknown) {
                select(concepts, splitting[i], part);
                *steps_of_parts[i] = steps_from(part, splitting, depth + 1);
            }
            longest = std::max(longest, *steps_of_parts[i] + 1);
        }
        return longest;
    }

private:
    static constexpr int unknown = -1;

    void select(const Numbers& concepts, int point, Numbers& holders) {
        holders.resize(concepts.size());
        std::size_t count = 0, words = words_;
        for (int row : concepts) {
            holders[count] = row;
            count += bits_[row * words + point / 64] >> point % 64 & 1;
        }
        holders.resize(count);
        clock_.pass(concepts.size());
    }

    void intersect(const Numbers& concepts, Points& common) {
        std::size_t words = words_;
        common.assign(words, ~std::uint64_t{0});
        for (int row : concepts)
            for (std::size_t w = 0; w < words; ++w) common[w] &= bits_[row * words + w];
        clock_.pass(concepts.size() * words);
    }

    Lines rows_;
    int points_;
    std::size_t words_;
    bool may_end_empty_;
    int most_;
    std::vector<std::uint64_t> bits_;
    std::unordered_map<Points, int, PointsHash> steps_;
    Clock& clock_;
};

}  // namespace

int longest_chain(Lines rows, int points, Range<int> concepts, bool may_end_empty, int most, Clock& clock) {
    Numbers all(points);
    for (int point = 0; point < points; ++point) all[point] = point;
    return Chains(rows, points, may_end_empty, most, clock).steps_from({concepts.begin(), concepts.end()}, all, 0);
}

}  // namespace checker
