#include "strategy.hpp"

#include <algorithm>
#include <unordered_map>

#include "spaces.hpp"

namespace checker {

namespace {

class StrategyCheck {
public:
    StrategyCheck(Lines rows, Lines columns, Range<int> concepts, const std::vector<Node>& nodes, Clock& clock)
        : nodes_(nodes), clock_(clock), spaces_(rows, columns, concepts, clock), sent_(nodes.size()),
          distinct_sent_(nodes.size()), is_reached_(nodes.size()), rows_(rows.count), answered_(columns.count),
          balanced_(columns.count), paired_(columns.count) {
        sent_[0].assign(concepts.begin(), concepts.end());
        is_reached_[0] = true;
    }

    void check(int number) {
        const Node& node = nodes_[number];
        require(is_reached_[number], "no case leads to strategy node ", number);
        drop_repeats(number);
        Numbers space = std::move(sent_[number]);
        bool maps_onward = false;
        if (!node.maps.empty()) {
            close(space, number);
            require_pairs(space, number);
        }
        for (const Map& map : node.maps) {
            if (map.target == number) continue;
            require(map.target > number && nodes_[map.target].bound <= node.bound, "a map of node ", number,
                    " must lead to a later node with no larger bound");
            for (int image : spaces_.images(space, map)) sent_[map.target].push_back(image);
            reach(map.target);
            maps_onward = true;
        }
        for (Case each : node.cases)
            require(each.child > number && nodes_[each.child].bound < node.bound, "node ", number,
                    " must lead to a later node with a smaller bound");
        spaces_.send_sides(space, node.cases, sent_);
        for (Case each : node.cases) reach(each.child);
        if (!maps_onward) require_answers(space, number);
    }

private:
    // Repeats are dropped whenever a list has doubled, which keeps it in proportion.
    void reach(int number) {
        if (is_reached_[number] && sent_[number].size() > 2 * distinct_sent_[number]) drop_repeats(number);
        is_reached_[number] = true;
    }

    void drop_repeats(int number) {
        Numbers& list = sent_[number];
        clock_.pass(list.size());
        rows_.clear();
        list.erase(std::remove_if(list.begin(), list.end(), [&](int row) { return !rows_.add(row); }), list.end());
        distinct_sent_[number] = list.size();
    }

    // Adds the images under the node's symmetries until none is new.
    void close(Numbers& space, int number) {
        rows_.clear();
        for (int row : space) rows_.add(row);
        for (std::size_t done = 0; done < space.size();) {
            Numbers fresh(space.begin() + done, space.end());
            done = space.size();
            for (const Map& map : nodes_[number].maps) {
                if (map.target != number) continue;
                for (int image : spaces_.images(fresh, map))
                    if (rows_.add(image)) space.push_back(image);
            }
        }
    }

    void require_pairs(const Numbers& space, int number) {
        Numbers splitting = spaces_.balanced_points(space, 1);
        for (const Map& map : nodes_[number].maps) {
            paired_.clear();
            for (Pair pair : map.pairs) paired_.add(pair.point);
            for (int point : splitting) require(paired_.has(point), "a map of node ", number, " has no pair for point ", point);
        }
    }

    // For a node whose maps are all symmetries.
    void require_answers(const Numbers& space, int number) {
        const Node& node = nodes_[number];
        Numbers balanced = spaces_.balanced_points(space, std::uint64_t{1} << node.bound);
        balanced_.clear();
        answered_.clear();
        for (int point : balanced) balanced_.add(point);
        for (Case each : node.cases) answered_.add(each.point);
        auto is_open = [&](int point) { return balanced_.has(point) && !answered_.has(point); };

        std::unordered_map<int, Numbers> paired_with;
        for (const Map& map : node.maps)
            for (Pair pair : map.pairs) paired_with[pair.partner].push_back(pair.point);
        Numbers news;
        for (const auto& entry : paired_with)
            if (!is_open(entry.first)) news.push_back(entry.first);
        while (!news.empty()) {
            int partner = news.back();
            news.pop_back();
            for (int point : paired_with[partner]) {
                if (!is_open(point)) continue;
                answered_.add(point);
                news.push_back(point);
            }
        }
        for (int point : balanced) require(!is_open(point), "strategy node ", number, " has no case for point ", point);
    }

    const std::vector<Node>& nodes_;
    Clock& clock_;
    Spaces spaces_;
    std::vector<Numbers> sent_;  // to each node so far
    std::vector<std::size_t> distinct_sent_;
    std::vector<bool> is_reached_;
    Marks rows_, answered_, balanced_, paired_;
};

}  // namespace

void check_strategy(Lines rows, Lines columns, Range<int> concepts, const std::vector<Node>& nodes, std::int64_t upper,
                    Clock& clock) {
    require(!nodes.empty() && nodes[0].bound <= upper, "the strategy does not start at ", upper);
    StrategyCheck strategy(rows, columns, concepts, nodes, clock);
    for (std::size_t number = 0; number < nodes.size(); ++number) strategy.check(number);
}

}  // namespace checker
