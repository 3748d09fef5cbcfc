#include "games/reading.hpp"

#include <map>
#include <set>

namespace kernel {

namespace {

using Space = GameSearch::Space;
using Side = GameSearch::Side;

// The memo has the moves of one copy of each space. This carries them over to the copy that the tree comes to.
class TreeReader {
public:
    explicit TreeReader(GameSearch& search) : search_(search), board_(search.board), image_(board_.height) {}

    // `order` lists the concepts of `state` as the shape of `space` lists its own.
    int node_for(Space& space, const State& state, const Ids& order) {
        // Where a learner is the witness, it is shown to the end. Any tree is as good as the bound that it stopped with.
        if (!search_.rules.grows() && space.move.first < 0) search_.dive(space);
        if (space.move.first < 0) return -1;
        Key key = Dense::key_of(state);
        auto [known, is_new] = numbers_.try_emplace({&space, key.low, key.high}, -1);
        if (!is_new) return known->second;

        Ids own = search_.shape(space.state, space.questions).order;
        for (std::size_t i = 0; i < own.size(); ++i) image_[own[i]] = order[i];
        Side sides[] = {{space.move.first, 0, 0}, {space.move.second, 0, 0}};
        State states[2];
        Ids orders[2];
        for (int i : {0, 1}) {
            State after = search_.state_after(space, sides[i].number);
            states[i].resize(after.size());
            for (int h : search_.shape(after, space.questions).order) {
                orders[i].push_back(image_[h]);
                for (int e = board_.errors_left(after, h); e >= 0; --e)
                    set_bit(states[i].data() + e * board_.sides.words, image_[h]);
            }
        }
        auto [first, second] = sides_that_leave(state, states);
        TreeNode node{first, second, -1, -1};
        for (int i : {0, 1})
            if (search_.find(space, sides[i]) != &space) node[2 + i] = node_for(*sides[i].space, states[i], orders[i]);
        nodes.push_back(node);
        return known->second = nodes.size() - 1;
    }

    std::vector<TreeNode> nodes;

private:
    std::pair<int, int> sides_that_leave(const State& state, const State (&wanted)[2]) {
        State after;
        for (int q = 0; q < board_.questions(); ++q) {
            int found[] = {-1, -1};
            for (int side = board_.starts[q]; side < board_.starts[q + 1]; ++side) {
                board_.answer(state, side, after);
                for (int i : {0, 1}) found[i] = after == wanted[i] ? side : found[i];
                search_.effort.spend(cost::entry * after.size());
            }
            if (found[0] >= 0 && found[1] >= 0) return {found[0], found[1]};
        }
        throw std::logic_error("two version spaces with the same key differ");
    }

    GameSearch& search_;
    const Board& board_;
    Ids image_;
    std::map<std::tuple<const Space*, Word, Word>, int> numbers_;
};

// Each space is asked for no more than the larger ones need of it, which is often much less than the search has shown.
class EntryReader {
public:
    explicit EntryReader(GameSearch& search) : search_(search), rules_(search.rules) {}

    std::optional<std::vector<Entry>> read(const Dyadic& limit, std::size_t most_numbers) {
        State whole = search_.board.whole();
        Space& root = search_.space_of(whole);
        demand(root, whole, root.questions, limit);
        std::vector<Entry> entries;
        while (!waiting_.empty() && numbers_ <= most_numbers) {
            auto largest = waiting_.extract(std::prev(waiting_.end()));
            Demand& next = largest.mapped();
            if (!next.space->own_limit || next.entry.first < *next.space->own_limit) answer_moves(*next.space, next.entry.first);
            entries.push_back(std::move(next.entry));
        }
        if (!waiting_.empty()) return std::nullopt;
        std::reverse(entries.begin(), entries.end());
        return entries;
    }

private:
    struct Demand {
        Space* space;
        Entry entry;
    };

    void answer_moves(Space& space, const Dyadic& limit) {
        std::vector<GameSearch::Question> questions = search_.questions_of(space);
        auto by_size = [&](const Side& side) { return rules_.grows() ? std::min(side.by_size, limit) : side.by_size; };
        auto at_best = [&](Side& side) {
            return search_.find(space, side) && side.space != &space ? std::min(by_size(side), side.space->limit) : by_size(side);
        };
        auto hold = [&](Side& side, const Dyadic& to) {
            if (to < by_size(side))
                demand(*search_.find(space, side), search_.state_after(space, side.number), space.questions, to);
        };
        if (!rules_.grows())
            for (GameSearch::Question& sides : questions)
                for (Side& side : sides)
                    if (at_best(side) <= limit) return hold(side, limit);

        if (rules_.game == Game::ldim) return hold_shallow_sides(space, questions, limit - 1);

        for (GameSearch::Question& sides : questions) {
            Side &small = sides.front(), &large = sides.back();
            if (rules_.combine(by_size(sides.rbegin()[1]), by_size(large)) <= limit) continue;
            Dyadic enough = rules_.first_needs(limit, by_size(large));
            if (rules_.game == Game::self_directed) {
                hold(small, enough), hold(large, enough);
            } else if (rules_.is_whole()) {
                hold(at_best(small) <= enough ? small : large, enough);
            } else if (at_best(small) <= enough) {
                hold(small, enough);
            } else {  // the large side gets the slack, as it is the dearer one to prove
                bool needs_small = limit < rules_.combine(by_size(small), at_best(large));
                Dyadic of_small = needs_small ? at_best(small) : by_size(small);
                hold(small, of_small), hold(large, rules_.second_needs(limit, of_small));
            }
        }
    }

    // All sides of a question but one must be shallow, by their size or by lying inside one that is held.
    void hold_shallow_sides(Space& space, std::vector<GameSearch::Question>& questions, const Dyadic& depth) {
        std::vector<Side> shallow, held;
        for (GameSearch::Question& sides : questions)
            for (Side& side : sides)
                if (depth < std::min(side.by_size, sides.rbegin()[1].by_size) && search_.find(space, side) &&
                    side.space->limit <= depth)
                    shallow.push_back(side);
        auto cover_of = [&](const Side& side, std::vector<Side>& among) {
            return std::find_if(among.begin(), among.end(),
                                [&](const Side& other) { return search_.lies_inside(space, side, other); });
        };
        for (GameSearch::Question& sides : questions) {
            auto is_open = [&](const Side& side) { return depth < side.by_size && cover_of(side, held) == held.end(); };
            int open = std::count_if(sides.begin(), sides.end(), is_open);
            for (auto side = sides.begin(); open > 1 && side != sides.end(); ++side) {
                auto cover = is_open(*side) ? cover_of(*side, shallow) : shallow.end();
                if (cover == shallow.end()) continue;
                demand(*cover->space, search_.state_after(space, cover->number), space.questions, depth);
                held.push_back(*cover), --open;
            }
        }
    }

    void demand(Space& space, const State& state, const Ids& candidates, const Dyadic& limit) {
        int weight = count_common(state.data(), state.data(), state.size());
        Key own = Dense::key_of(space.state);
        auto [at, is_new] = waiting_.try_emplace({weight, own.low, own.high}, Demand{&space, {limit, {}}});
        auto& [least, copies] = at->second.entry;
        least = std::min(least, limit);
        for (auto [copy, questions] :
             {std::pair(&std::as_const(space.state), &std::as_const(space.questions)), std::pair(&state, &candidates)})
            if (listed_.insert(Dense::key_of(*copy)).second) {
                Ids& order = copies.emplace_back(search_.shape(*copy, *questions).order);
                for (int& h : order) h += search_.board.height * search_.board.errors_left(*copy, h);
                numbers_ += order.size();
            }
    }

    GameSearch& search_;
    const Rules& rules_;
    std::map<std::tuple<int, Word, Word>, Demand> waiting_;  // by weight
    std::unordered_set<Key, KeyHash> listed_;
    std::size_t numbers_ = 0;
};

}  // namespace

std::vector<TreeNode> tree_of(GameSearch& search) {
    State whole = search.board.whole();
    Space& root = search.space_of(whole);
    TreeReader reader(search);
    reader.node_for(root, whole, search.shape(whole, root.questions).order);
    return std::move(reader.nodes);
}

std::optional<std::vector<Entry>> entries_for(GameSearch& search, const Dyadic& limit, std::size_t most_numbers) {
    return EntryReader(search).read(limit, most_numbers);
}

}  // namespace kernel
