#include "strategy.hpp"

#include <algorithm>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "schedule.hpp"
#include "spaces.hpp"

namespace checker {

namespace {

// The concepts that have been sent to a node so far.
struct Inbox {
    Numbers rows;
    std::size_t distinct = 0;  // the length of the list when it last had no repeats
};
struct Inboxes {
    std::vector<Inbox> of_node;
    std::array<std::mutex, 1024> locks{};  // a node has the one at its number, modulo their count
};

// Each thread has its own.
class StrategyCheck {
public:
    StrategyCheck(const Concepts& concepts, const std::vector<Node>& nodes, Inboxes& inboxes, Clock& clock)
        : nodes_(nodes), inboxes_(inboxes), clock_(clock), spaces_(concepts, clock), rows_(concepts.rows.count),
          answered_(concepts.columns.count), balanced_(concepts.columns.count), paired_(concepts.columns.count) {}

    // All nodes that lead to this one must have been checked.
    void check(int number) {
        const Node& node = nodes_[number];
        drop_repeats(inboxes_.of_node[number]);
        Numbers space = std::move(inboxes_.of_node[number].rows);
        clock_.pass(space.size());
        bool maps_onward = false;
        auto is_symmetry = [&](const Map& map) { return map.target == number; };
        if (std::any_of(node.maps.begin(), node.maps.end(), is_symmetry)) close(space, number);
        if (!node.maps.empty()) require_pairs(space, number);
        for (const Map& map : node.maps) {
            if (is_symmetry(map)) continue;
            send(map.target, spaces_.images(space, map));
            maps_onward = true;
        }
        spaces_.send_sides(space, node.cases, [&](int child, Numbers side) { send(child, std::move(side)); });
        if (!maps_onward) require_answers(space, number);
    }

private:
    // Repeats are dropped whenever a list has doubled, which keeps it in proportion.
    void send(int number, Numbers rows) {
        std::lock_guard held(inboxes_.locks[number % inboxes_.locks.size()]);
        Inbox& inbox = inboxes_.of_node[number];
        if (inbox.rows.empty()) {
            inbox.distinct = rows.size();
            inbox.rows = std::move(rows);
        } else if (rows != inbox.rows) {
            inbox.rows.insert(inbox.rows.end(), rows.begin(), rows.end());
            if (inbox.rows.size() > 2 * inbox.distinct) drop_repeats(inbox);
        }
    }

    void drop_repeats(Inbox& inbox) {
        if (inbox.rows.size() == inbox.distinct) return;
        rows_.clear();
        inbox.distinct = 0;
        for (int row : inbox.rows) {
            inbox.rows[inbox.distinct] = row;
            inbox.distinct += rows_.add(row);
        }
        inbox.rows.resize(inbox.distinct);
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
        if (balanced.empty()) return;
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
    Inboxes& inboxes_;
    Clock& clock_;
    Spaces spaces_;
    Marks rows_, answered_, balanced_, paired_;
};

// Where each node leads. Rejects unless that is onward and, by a case, to a smaller bound.
Arrows arrows_of(const std::vector<Node>& nodes, Clock& clock) {
    Arrows arrows;
    std::vector<bool> is_reached(nodes.size());
    for (int number = 0; number < static_cast<int>(nodes.size()); ++number) {
        const Node& node = nodes[number];
        require(number == 0 || is_reached[number], "no case leads to strategy node ", number);
        for (const Map& map : node.maps) {
            if (map.target == number) continue;
            require(map.target > number && nodes[map.target].bound <= node.bound, "a map of node ", number,
                    " must lead to a later node with no larger bound");
            arrows.heads.push_back(map.target);
            is_reached[map.target] = true;
        }
        for (Case each : node.cases) {
            require(each.child > number && nodes[each.child].bound < node.bound, "node ", number,
                    " must lead to a later node with a smaller bound");
            arrows.heads.push_back(each.child);
            is_reached[each.child] = true;
        }
        arrows.starts.push_back(arrows.heads.size());
        clock.pass(node.cases.size());
    }
    return arrows;
}

}  // namespace

void check_strategy(Lines rows, Lines columns, Range<int> concepts, const std::vector<Node>& nodes, std::int64_t upper,
                    int threads, Clock& clock) {
    require(!nodes.empty() && nodes[0].bound <= upper, "the strategy does not start at ", upper);
    Arrows arrows = arrows_of(nodes, clock);
    bool has_maps = std::any_of(nodes.begin(), nodes.end(), [](const Node& node) { return !node.maps.empty(); });
    Concepts shared(rows, columns, concepts, has_maps, clock);
    Inboxes inboxes{std::vector<Inbox>(nodes.size())};
    inboxes.of_node[0] = {{concepts.begin(), concepts.end()}, static_cast<std::size_t>(concepts.size())};
    visit_in_order(arrows, threads, clock, [&](Clock& own) -> Visit {
        return [strategy = std::make_shared<StrategyCheck>(shared, nodes, inboxes, own)](int number) { strategy->check(number); };
    });
}

}  // namespace checker
