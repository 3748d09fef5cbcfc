// The half-graph search by ends, inside a dense block. It branches on whichever end has
// the cheaper choices, and memoises rectangles.
//
// Dominance: a choice that leaves a subset of what another leaves is refuted with it.
// Merging: so are all the choices that leave subsets of one refuted union.
// Symmetry: and all the choices of one orbit.
#include <cmath>

#include "halfgraph/orbits.hpp"
#include "halfgraph/search.hpp"

namespace kernel {

namespace {

constexpr std::size_t min_merged_choices = 3, max_bookmarks = 1 << 12;
constexpr int min_rounds = 16;            // that the finder of symmetries may take
constexpr double shrunk_width = 2.0 / 3;  // a rectangle this much narrower gets a block of its own

using Verdict = HalfgraphSearch::Verdict;

HOT_LOOP int count_outside(const Word* set, const Word* other, int words) {
    int count = 0;
    for (int w = 0; w < words; ++w) count += popcount(set[w] & ~other[w]);
    return count;
}

bool is_subset(const Word* set, const Word* other, int words) {
    for (int w = 0; w < words; ++w)
        if (set[w] & ~other[w]) return false;
    return true;
}

// The choices at one end of a rectangle in a block, less those that another dominates.
struct Options {
    End end;
    int side, words;
    std::vector<Choice> choices;
    Bits left;  // what each choice leaves, end to end
    Ids dominated;
    double cost = 0;  // a guess at the work of trying them all

    const Word* leaves(std::size_t i) const { return &left[i * words]; }

    // Takes only the lines in `fitting`, and gives up once the cost passes `limit`.
    Options(End end, const Block& block, const Sides<Bits>& members, const Distinct& rectangle, Shape shape, const Word* fitting,
            double limit, Effort& effort)
        : end(end), side(shape.side_at(end)), words(block.width[side]) {
        Word flip = flip_for(shape.label_at(end));
        int need = shape.count(!side);
        for (Choice choice : choices_at(end, rectangle, shape, effort)) {
            if (!has_bit(fitting, choice.line)) continue;
            std::size_t kept = choices.size(), above = 0;
            for (int w = 0; w < words; ++w) left.push_back(members[!side][w] & (block.line(side, choice.line)[w] ^ flip));
            while (above < kept && !is_subset(leaves(kept), leaves(above), words)) ++above;
            effort.spend(above + words + cost::search);
            effort.pace(above * words);
            if (above < kept) {
                dominated.push_back(choice.line);
                left.resize(kept * words);
                continue;
            }
            choices.push_back(choice);
            cost += (choice.leaves - need + 1.0) / (rectangle.size(!side) - need + 1);
            if (cost > limit) return;
        }
    }
};

}  // namespace

// One node of the search.
class HalfgraphSearch::Branching {
public:
    Branching(HalfgraphSearch& search, const Block& block, const Sides<Bits>& members, const Distinct& rectangle, Shape shape,
              const Places& places)
        : search_(search), block_(block), members_(members), rectangle_(rectangle), shape_(shape), options_(cheaper_end(places)),
          is_open_(options_.choices.size(), true) {}

    Verdict run() {
        resume();
        for (std::size_t i = 0; i < is_open_.size(); ++i) {
            if (is_open_[i] && !mark_.sought_symmetry) close_orbits(i);
            if (!is_open_[i]) continue;
            if (std::exchange(mark_.element, element(i)) != element(i)) mark_.cost = mark_.merged = 0;
            std::int64_t before = search_.effort.spent();
            Verdict child = descend({options_.leaves(i), options_.leaves(i) + options_.words});
            if (child.answer == Answer::yes) return std::move(child).completed(options_.end, element(i));
            mark_.cost += search_.effort.spent() - before;
            mark_.total += search_.effort.spent() - before;
            if (child.answer == Answer::unknown || (child.node != counted && !merge(i))) return pause();
            if (is_open_[i]) close({i}, child.node);
        }
        if (search_.trace.recording()) name_dominated();
        return search_.refuted(
            {shape_.length, Trace::by_cases_at_places, options_.end, std::move(cases_), std::move(symmetries_)});
    }

private:
    void close(const std::vector<std::size_t>& group, int node) {
        for (std::size_t i : group) is_open_[i] = false;
        if (!search_.trace.recording()) return;
        cases_.push_back({node});
        for (std::size_t i : group) {
            cases_.back().push_back(element(i));
            searched_.emplace_back(i, cases_.size() - 1);
        }
    }

    // A line that no searched choice dominates is in the orbit of one that has such a choice.
    void name_dominated() {
        for (int line : options_.dominated) {
            Bits left = side_of(members_[!options_.side], block_.line(options_.side, line), shape_.label_at(options_.end));
            auto covers = [&](auto choice) { return is_subset(left.data(), options_.leaves(choice.first), options_.words); };
            auto above = std::find_if(searched_.begin(), searched_.end(), covers);
            if (above != searched_.end()) cases_[above->second].push_back(block_.ids[options_.side][line]);
            search_.effort.pace(cost::call + (above - searched_.begin()) * options_.words);
        }
    }

    // Leaves open at most one choice of each orbit, if the choices from `next` on promise to cost enough.
    void close_orbits(std::size_t next) {
        if (!search_.patience_) return;
        if (least_cost_ == 0) least_cost_ = Orbits::least_cost(rectangle_);
        std::int64_t to_come = mark_.cost * static_cast<std::int64_t>(is_open_.size() - next);
        if (mark_.total < *search_.patience_ * least_cost_ || to_come < *search_.patience_ * least_cost_) return;
        mark_.sought_symmetry = true;
        Orbits orbits(block_, members_, rectangle_, options_.side, std::max(to_come, min_rounds * least_cost_), search_.effort);
        std::vector<bool> is_covered(orbits.orbit.size());
        for (bool open : {false, true}) {
            for (std::size_t i = 0; i < is_open_.size(); ++i) {
                int orbit = orbits.orbit[options_.choices[i].line];
                if (is_open_[i] != open) continue;
                is_open_[i] = open && !is_covered[orbit];
                is_covered[orbit] = true;
            }
        }
        symmetries_ = std::move(orbits.symmetries);
    }

    Key key() const {
        Key key = search_.key_of(rectangle_, &block_, shape_);
        return key += Key::of(length_kind, shape_.length);
    }

    void resume() {
        mark_.end = options_.end;
        if (search_.bookmarks_.empty()) return;
        auto stored = search_.bookmarks_.extract(key());
        if (!stored || stored.mapped().end != options_.end) return;
        mark_ = std::move(stored.mapped());
        for (std::size_t i = 0; i < is_open_.size(); ++i)
            if (std::binary_search(mark_.refuted.begin(), mark_.refuted.end(), element(i))) is_open_[i] = false;
    }

    // A recorded search has no budget, and needs the nodes that a bookmark leaves out.
    Verdict pause() {
        if (!search_.trace.recording()) {
            mark_.refuted.clear();
            for (std::size_t i = 0; i < is_open_.size(); ++i)
                if (!is_open_[i]) mark_.refuted.push_back(element(i));
            std::sort(mark_.refuted.begin(), mark_.refuted.end());
            // Most are left by abandoned merges. Those on the way to the root are stored last.
            if (search_.bookmarks_.size() >= max_bookmarks) search_.bookmarks_.clear();
            search_.bookmarks_[key()] = std::move(mark_);
        }
        return {Answer::unknown, 0, {}};
    }

    Options cheaper_end(const Places& places) const {
        auto at = [&](End end, double limit) {
            return Options(end, block_, members_, rectangle_, shape_, places.at(end), limit, search_.effort);
        };
        End first = rectangle_.size(shape_.side_at(front)) <= rectangle_.size(shape_.side_at(back)) ? front : back;
        Options one = at(first, HUGE_VAL), other = at(End(!first), one.cost);
        return std::move(other.cost < one.cost ? other : one);
    }

    int element(std::size_t i) const { return block_.ids[options_.side][options_.choices[i].line]; }

    Verdict descend(Bits left) {
        Sides<Bits> members;
        members[options_.side] = members_[options_.side];
        members[!options_.side] = std::move(left);
        return search_.in_block(block_, std::move(members), shape_.without(options_.end));
    }

    // Choice `seed` was refuted. Tries the open choices near it all at once, and returns false
    // if that was cut short by the caller's budget.
    bool merge(std::size_t seed) {
        int words = options_.words, room = options_.choices[seed].leaves / mark_.slack_divisor;
        std::int64_t scan = static_cast<std::int64_t>(is_open_.size() - seed) * words;
        if (room == 0 || scan > mark_.cost) return true;
        search_.effort.spend(scan);
        std::vector<std::pair<int, std::size_t>> near;
        for (std::size_t i = seed + 1; i < is_open_.size(); ++i) {
            if (!is_open_[i]) continue;
            int extra = count_outside(options_.leaves(i), options_.leaves(seed), words);
            if (extra <= room) near.emplace_back(extra, i);
        }
        std::sort(near.begin(), near.end());
        Bits merged(options_.leaves(seed), options_.leaves(seed) + words);
        std::vector<std::size_t> group;
        for (auto [_, i] : near) {
            int extra = count_outside(options_.leaves(i), merged.data(), words);
            if (extra > room) continue;
            room -= extra;
            for (int w = 0; w < words; ++w) merged[w] |= options_.leaves(i)[w];
            group.push_back(i);
        }
        if (group.size() < min_merged_choices) return true;
        // The attempt may cost what the group would have cost one by one.
        std::int64_t allowed = mark_.cost * static_cast<std::int64_t>(group.size()), before = search_.effort.spent();
        Verdict verdict = search_.effort.within(allowed - mark_.merged, [&] { return descend(std::move(merged)); });
        mark_.merged += search_.effort.spent() - before;
        if (verdict.answer == Answer::unknown && mark_.merged <= allowed) return false;
        group.push_back(seed);
        if (verdict.answer == Answer::no) close(group, verdict.node);
        else mark_.slack_divisor *= 2;
        return true;
    }

    HalfgraphSearch& search_;
    const Block& block_;
    const Sides<Bits>& members_;
    const Distinct& rectangle_;
    Shape shape_;
    Options options_;
    std::vector<bool> is_open_;  // for each choice
    Bookmark mark_;
    std::int64_t least_cost_ = 0;
    std::vector<Ids> cases_, symmetries_;
    std::vector<std::pair<std::size_t, std::size_t>> searched_;  // a choice, and its case
};

Verdict HalfgraphSearch::in_block(const Block& block, Sides<Bits> members, Shape shape) {
    Distinct rectangle = reducer_.distinct(block, members);
    return memoised(rectangle, &block, shape, [&] {
        int words = words_for(rectangle.size(0)) + words_for(rectangle.size(1));
        if (words <= shrunk_width * (block.width[0] + block.width[1]))
            return in_whole_block(reducer_.block(block, members, rectangle), rectangle, shape);
        return branch_in_block(block, members, rectangle, shape);
    });
}

Verdict HalfgraphSearch::in_whole_block(const Block& block, Distinct rectangle, Shape shape) {
    for (Ids& lines : rectangle.lines) std::iota(lines.begin(), lines.end(), 0);
    return branch_in_block(block, {all_bits(rectangle.size(0)), all_bits(rectangle.size(1))}, rectangle, shape);
}

Verdict HalfgraphSearch::branch_in_block(const Block& block, const Sides<Bits>& members, const Distinct& rectangle, Shape shape) {
    Sides<Bits> core = members;
    if (!places_.narrow(block, core, shape, effort)) return refuted({shape.length, Trace::by_narrowing, 0, {}, {}});
    if (core == members) return Branching(*this, block, members, rectangle, shape, places_).run();
    Verdict verdict = in_block(block, std::move(core), shape);
    if (verdict.answer != Answer::no || !trace.recording()) return verdict;
    return refuted({shape.length, Trace::by_narrowing, 0, {{verdict.node}}, {}});
}

}  // namespace kernel
