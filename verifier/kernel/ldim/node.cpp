// Renaming rows and points, flipping columns, and dropping constant or repeated ones all keep Ldim. The search uses that twice.
//
// Orbits: if a symmetry of the space takes one point to another, they succeed or fail together, so only the first is tried.
// Twins: a space whose labelling has the key of a settled one has its verdict too.
//
// The finder is slow beside one step of the search, so it runs only where the work at stake is larger than its price, and where
// counts that we have anyway allow a symmetry. And it pays its way: it may use what it has saved, and a small share of the rest.
#include "ldim/node.hpp"

namespace kernel {

namespace {

constexpr int rounds_per_labelling = 6, labellings_for_orbits = 3;  // at a guess
constexpr int high_stakes = 8;                                      // times the price
constexpr int free_share = 32, free_share_for_high_stakes = 10;     // the finder gets one part in so many
constexpr std::int64_t first_funds = 1 << 24;                       // some milliseconds
constexpr double first_guesses = 1 << 20;  // work that counts as guessed right, so that one labelling does not set the price
constexpr std::int64_t unaffordable = Effort::unlimited / (high_stakes * labellings_for_orbits);
constexpr int max_overrun = 4;  // of the price or the stakes, before it gives up

constexpr std::int64_t min_shared_work = 1 << 23;
constexpr int min_points_per_thread = 2;

}  // namespace

LdimSearch::Node::Node(LdimSearch& search, Worker worker, int depth, int size, Key key, Splits splits, std::function<Ids()> rows)
    : depth(depth), live(std::move(splits)), search_(search), worker_(worker), key_(key), rows_(std::move(rows)),
      started_(worker.effort.spent()) {
    auto is_candidate = [&](const Split& split) { return split.smaller >= leaves(depth - 1); };
    auto end = std::partition(live.begin(), live.end(), is_candidate);
    if (!std::is_sorted(live.begin(), end)) worker.effort.sort(live.begin(), end);
    cases_.resize(end - live.begin());
    taken_ = std::vector<std::atomic<bool>>(candidates());
    open_ = candidates();

    std::int64_t ones = 0;
    for (const Split& split : live) ones += split.ones;
    guess_ = rounds_per_labelling * Finder::round_cost(search.packed_, size, live.size(), ones);
    // How many rounds a labelling takes depends on the class, so the guess is corrected by what earlier ones cost.
    price_ = guess_ * (search.paid_ + first_guesses) / (search.guessed_ + first_guesses);
    if (search.symmetry_ != Symmetry::where_it_pays) guess_ = price_ = search.symmetry_ == Symmetry::always ? 0 : unaffordable;

    // Equal balances count once, as repeated points do not matter.
    Word outline = mix(size);
    for (std::size_t i = 0; i < candidates(); ++i) {
        if (is_tied(i)) ++ties_;
        else outline = mix(outline + live[i].smaller);
    }
    outline_ = {mix(outline + depth), outline};
}

bool LdimSearch::Node::is_worth_sharing() const {
    return worker_.threads > 1 && tried_ > 0 && open_ >= min_points_per_thread * worker_.threads &&
           cost_of_tried_ / tried_ >= min_shared_work / open_;
}

LdimSearch::Verdict LdimSearch::Node::conclude(Answer answer, std::size_t i) {
    Verdict verdict{answer, answer == Answer::no ? record() : live[i].point, worker_.effort.spent() - started_};
    if (answer != Answer::unknown && verdict.cost >= price_) leave_for_twins(verdict);
    return verdict;
}

int LdimSearch::Node::record() {
    auto was_dropped = [](Strategy::Case each) { return each.point == Strategy::none; };
    cases_.erase(std::remove_if(cases_.begin(), cases_.end(), was_dropped), cases_.end());
    std::vector<Strategy::Mapping> maps;
    if (symmetries_) {
        int row = rows_()[0];
        for (const Map& map : *symmetries_) maps.push_back({Strategy::itself, row, map});
    }
    return search_.strategy.add({depth - 1, std::move(cases_), std::move(maps)});
}

// What the finder may spend on a job of this price, in the hope of saving `at_stake`; 0 if it should not start.
std::int64_t LdimSearch::Node::allowance(std::int64_t price, std::int64_t at_stake) const {
    if (search_.symmetry_ == Symmetry::always) return Effort::unlimited;
    if (at_stake < price) return 0;
    int share = at_stake >= high_stakes * price ? free_share_for_high_stakes : free_share;
    std::int64_t funds = first_funds + search_.balance_.load(std::memory_order_relaxed) + worker_.effort.spent() / share;
    return funds < 0 ? 0 : std::min(max_overrun * at_stake, funds + max_overrun * price);
}

template <class Use>
auto LdimSearch::Node::with_finder(std::int64_t budget, Use use) {
    std::int64_t before = worker_.effort.spent();
    Finder finder(search_.packed_, rows_(), true, search_.per_point_[worker_.number], worker_.effort, budget);
    auto result = use(finder);
    search_.balance_ -= worker_.effort.spent() - before;
    return result;
}

void LdimSearch::Node::label_if_worth(std::int64_t at_stake) {
    std::int64_t budget = allowance(price_, at_stake);
    if (budget == 0 || std::exchange(labelled_, true)) return;
    std::int64_t before = worker_.effort.spent();
    labelling_ = with_finder(budget, [](Finder& finder) { return finder.label(0); });
    search_.paid_ += worker_.effort.spent() - before;
    search_.guessed_ += guess_;
}

std::optional<LdimSearch::Verdict> LdimSearch::Node::recall_twin() {
    if (search_.symmetry_ != Symmetry::never) label_if_worth(search_.cost_by_outline_.find(outline_).value_or(0));
    started_ = worker_.effort.spent();
    std::optional<Twin> twin = labelling_ ? search_.twins_.find(at_depth(labelling_->key, depth)) : std::nullopt;
    if (!twin) return std::nullopt;
    search_.balance_ += twin->verdict.cost;
    if (twin->verdict.answer == Answer::yes) return Verdict{Answer::yes};
    if (!twin->labelling) return Verdict{Answer::no, Strategy::none};
    Strategy::Mapping map{twin->verdict.ref, twin->row, labelling_->onto(*twin->labelling)};
    return Verdict{Answer::no, search_.strategy.add({depth - 1, {}, {std::move(map)}})};
}

// A cheap space leaves only its outline, so it takes a second one like it to get a labelling, and a third to gain by that.
void LdimSearch::Node::leave_for_twins(Verdict verdict) {
    search_.cost_by_outline_.store(outline_, verdict.cost);
    if (verdict.cost >= high_stakes * price_) label_if_worth(verdict.cost);
    if (!labelling_) return;
    Key key = at_depth(labelling_->key, depth);
    bool is_recorded =
        verdict.answer == Answer::no && search_.strategy.reserve(labelling_->points.size() * sizeof(Labelling::Named));
    search_.twins_.store(key, {verdict, rows_()[0], is_recorded ? std::make_shared<Labelling>(std::move(*labelling_)) : nullptr});
}

void LdimSearch::Node::drop_symmetric_points(std::size_t next) {
    if (has_orbits_ || tried_ == 0 || !is_open(next) || !is_tied(next)) return;
    std::int64_t per_point = cost_of_tried_ / (candidates() - open_), before = worker_.effort.spent();
    std::int64_t budget = allowance(labellings_for_orbits * guess_, per_point * std::min(ties_, open_.load()));
    if (budget == 0) return;
    has_orbits_ = true;
    Ids points;
    for (std::size_t i = 0; i < candidates(); ++i) points.push_back(live[i].point);
    // They are kept, as the same space is often asked about at another depth.
    Symmetries found = search_.symmetries_.find(key_).value_or(nullptr);
    if (!found)
        found =
            std::make_shared<std::vector<Map>>(with_finder(budget, [&](Finder& finder) { return finder.symmetries(points); }));
    if (found->empty()) return;
    search_.symmetries_.store(key_, found);

    std::vector<bool> is_first = firsts_of_orbits(*found, points, worker_.effort);
    std::int64_t dropped = 0;
    for (std::size_t i = next; i < candidates(); ++i) dropped += !is_first[i] && take(i);
    if (dropped > 0) symmetries_ = found;
    // A space with large orbits has parts with large orbits, so the finder then gets funds for those, whatever it saved here.
    bool are_large = dropped > 2 * open_;
    search_.balance_ += dropped * per_point + (are_large ? 2 * (worker_.effort.spent() - before) : 0);
}

}  // namespace kernel
