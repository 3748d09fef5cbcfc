#include "games/search.hpp"

#include "games/cover.hpp"

namespace kernel {

namespace {
constexpr int bytes_per_key = 64;
constexpr double bulk_per_error = 4;  // only for the order of the moves
}  // namespace

template <class Work>
bool GameSearch::within_budget(Work work) {
    try {
        work();
    } catch (OutOfBudget) {
        return false;
    }
    return true;
}

bool GameSearch::decide(Space& space, const Dyadic& floor) {
    return within_budget([&] { improve(space, floor); });
}

bool GameSearch::dive(Space& space) {
    return within_budget([&] { follow_even_moves(space); });
}

GameSearch::Space& GameSearch::space_of(const State& state) {
    Ids all(board.questions());
    std::iota(all.begin(), all.end(), 0);
    auto known = by_state_.find(Dense::key_of(state));
    return known == by_state_.end() ? enter(state, all) : *known->second;
}

GameSearch::Space& GameSearch::enter(const State& state, const Ids& candidates) {
    if ((room_ -= bytes_per_key) < 0) throw std::bad_alloc();
    Shape found = shape(state, candidates);
    Space*& space = by_shape_[found.key];
    if (!space) {
        room_ -= 2 * bytes_per_key + sizeof(Space) + sizeof(Word) * state.size() + sizeof(int) * found.questions.size();
        board.count(state, counts_);
        space = &spaces_.emplace_back(Space{state, std::move(found.questions), rules.reached(counts_), rules.limit(counts_), {}});
        if (found.is_chain) {  // so is every part of it, and the order of the moves makes no difference
            Dyadic value;
            for (int count = 1; count < counts_[0]; ++count) value = rules.combine(0, value);
            space->own_limit = space->limit = value;
        }
    }
    return *(by_state_[Dense::key_of(state)] = space);
}

State GameSearch::state_after(const Space& space, int side) const {
    State after;
    board.answer(space.state, side, after);
    return after;
}

bool GameSearch::lies_inside(const Space& space, const Side& side, const Side& other) {
    const Word *ours = board.sides[side.number], *theirs = board.sides[other.number];
    int w = 0;
    while (w < board.sides.words && !(space.state[w] & ours[w] & ~theirs[w])) ++w;
    effort.spend(cost::entry * (w + 1));
    return w == board.sides.words;
}

GameSearch::Space* GameSearch::find(const Space& parent, Side& side) {
    if (side.space) return side.space;
    board.answer(parent.state, side.number, scratch_);
    effort.spend(cost::call + cost::search * scratch_.size());
    auto known = by_state_.find(Dense::key_of(scratch_));
    return side.space = known == by_state_.end() ? nullptr : known->second;
}

GameSearch::Space& GameSearch::enter(const Space& parent, Side& side) {
    return find(parent, side) ? *side.space : *(side.space = &enter(state_after(parent, side.number), parent.questions));
}

std::vector<GameSearch::Question> GameSearch::questions_of(const Space& space) {
    std::vector<Question> questions;
    for (int q : space.questions) {
        Question& sides = questions.emplace_back();
        for (int number = board.starts[q]; number < board.starts[q + 1]; ++number) {
            board.answer(space.state, number, scratch_);
            board.count(scratch_, counts_);
            double bulk = std::accumulate(counts_.rbegin(), counts_.rend(), 0.0,
                                          [](double sum, int n) { return bulk_per_error * sum + n; });
            if (bulk > 0 || board.errors > 0) sides.push_back({number, bulk, rules.limit(counts_)});
            effort.spend(cost::call + cost::entry * scratch_.size());
        }
        std::stable_sort(sides.begin(), sides.end(), [](const Side& a, const Side& b) { return a.bulk < b.bulk; });
    }
    auto is_more_even = [](const Question& a, const Question& b) { return a.rbegin()[1].bulk > b.rbegin()[1].bulk; };
    std::stable_sort(questions.begin(), questions.end(), is_more_even);
    return questions;
}

void GameSearch::improve(Space& space, const Dyadic& floor) {
    auto is_done = [&] { return space.limit <= std::max(floor, space.reached) || (rules.is_whole() && floor < space.reached); };
    if (is_done()) return;
    if (effort.exhausted()) throw OutOfBudget();
    if (rules.game == Game::membership && cannot_cover(board, space.state, space.questions, -floor.rounded_down() - 1, effort)) {
        space.own_limit = space.limit = floor;
        return;
    }
    // For Ldim, a side that is too shallow spoils every move that has it, or a part of it, as a side.
    std::vector<Side> shallow;
    auto is_spoiled = [&](const Side& side) {
        return std::any_of(shallow.begin(), shallow.end(), [&](const Side& other) { return lies_inside(space, side, other); });
    };
    for (Question& sides : questions_of(space))
        for (std::size_t i = 0; i + 1 < sides.size(); ++i)
            for (std::size_t j = i + 1; j < sides.size(); ++j) {
                const Dyadic bar = std::max(floor, space.reached);
                if (rules.grows() && rules.combine(sides[i].by_size, bar) <= bar) break;
                if (is_spoiled(sides[i]) || is_spoiled(sides[j])) continue;
                try_move(space, sides[i], sides[j], bar);
                if (is_done()) return;
                for (const Side& side : {sides[i], sides[j]})
                    if (rules.game == Game::ldim && side.space && side.space->limit < bar) shallow.push_back(side);
            }
    space.limit = std::max(floor, space.reached);
}

// A side has no more concepts than its space. Where that makes it worth no more, it may be taken not to beat the floor that
// the space is being held to: the checker's `games.py` has the argument. In the other games, its limit is the space's too.
Dyadic GameSearch::limit_of(Space& parent, Side& side, const Dyadic& floor) {
    const Dyadic& limit = find(parent, side) ? side.space->limit : side.by_size;
    if (rules.grows()) return std::min(limit, floor);
    parent.limit = std::min(parent.limit, limit);
    return limit;
}

void GameSearch::try_move(Space& space, Side& small, Side& large, const Dyadic& floor) {
    if (rules.combine(small.by_size, large.by_size) <= floor) return;
    // Only in the self-directed game can a move still be good after its first side has failed.
    for (auto [first, second] : {std::pair(&small, &large), std::pair(&large, &small)}) {
        Dyadic other = limit_of(space, *second, floor);
        if (rules.combine(limit_of(space, *first, floor), other) <= floor || space.limit <= floor) return;
        Dyadic needed = rules.first_needs(floor, other);
        improve(enter(space, *first), needed);
        if (first->space->reached <= needed) continue;
        if (&enter(space, *second) != &space) improve(*second->space, rules.second_needs(floor, limit_of(space, *first, floor)));
        limit_of(space, *second, floor);
        return offer(space, *first, *second);
    }
    limit_of(space, large, floor);
}

// An answer that costs no concept anything can be given for ever, so the learner gives in, and the other answer is a mistake.
void GameSearch::offer(Space& space, const Side& one, const Side& other) {
    Dyadic value = other.space == &space ? one.space->reached + 1 : rules.combine(one.space->reached, other.space->reached);
    if (value < space.reached || (value <= space.reached && space.move.first >= 0)) return;
    space.reached = value;
    space.move = {one.number, other.number};
}

void GameSearch::follow_even_moves(Space& space) {
    if (space.has_dived || space.questions.empty()) return;
    if (effort.exhausted()) throw OutOfBudget();
    Question sides = std::move(questions_of(space).front());
    Side &small = sides.rbegin()[1], &large = sides.back();
    if (small.bulk > 0) {
        follow_even_moves(enter(space, small));
        if (&enter(space, large) != &space) follow_even_moves(*large.space);
        offer(space, small, large);
    }
    space.has_dived = true;
}

}  // namespace kernel
