// One node of the Ldim search, inside a frame.
//
// Looking ahead: refuting either side of a point will do, so the side whose own points
// clear the counting bound by less goes first. In a large clique that is often the larger.
// Absorption: Ldim only grows with V, so a refuted side refutes every subset of it.
// Merging: for the same reason one refutation of a union refutes all its parts, which
// pays when many columns are nearly equal.
#include "ldim/node.hpp"

namespace kernel {

namespace {

constexpr std::size_t min_merged_sides = 4;
constexpr int first_slack_divisor = 8;
constexpr int max_scan_ratio = 4;  // of the search for similar sides to the refutation that they might share
constexpr int patience = 16;       // scans in a row that find nothing, after which only a far dearer refutation gets one

}  // namespace

class LdimSearch::Branching {
public:
    Branching(LdimSearch& search, Node& node, const Frame& frame, const Subset& space)
        : search_(search), node_(node), frame_(frame), space_(space), depth_(node.depth), live_(node.live) {}

    Verdict run() {
        return node_.try_points([&](Worker worker, std::size_t i) { return try_point(worker, i); });
    }

private:
    struct Outlook {
        int candidates = 0;
        double margin = 0;

        void add(int ones, int size, int need) {
            int excess = std::min(ones, size - ones) - need + 1;
            if (excess <= 0) return;
            ++candidates;
            margin += static_cast<double>(excess) * excess;
        }
    };
    struct Neighbour {
        int extra;  // rows that this side has beyond the refuted one
        std::size_t split;
        bool label;
    };

    Bits side_bits(std::size_t i, bool label) const { return side_of(space_.bits, frame_.column(live_[i].column), label); }
    std::optional<Verdict> known(const Subset& child) { return search_.memo_.find(at_depth(child.key, depth_ - 1)); }

    // How promising `part` is, and how promising the rest of the space. `counts` gets its ones at each live point.
    std::pair<Outlook, Outlook> look_ahead(Worker worker, const Subset& part, Ids& counts) const {
        worker.effort.spend(frame_.count_under(part.bits, live_, live_.size(), counts));
        Outlook inside, outside;
        for (std::size_t i = 0; i < live_.size(); ++i) inside.add(counts[i], part.size, leaves(depth_ - 2));
        if (inside.candidates == 0) return {inside, outside};  // counting refutes the part, so the rest is never needed
        for (std::size_t i = 0; i < live_.size(); ++i)
            outside.add(live_[i].ones - counts[i], space_.size - part.size, leaves(depth_ - 2));
        return {inside, outside};
    }

    Answer try_point(Worker worker, std::size_t i) {
        bool label = live_[i].smaller_label();
        Subset small = search_.subset(worker, frame_, side_bits(i, label));
        Subset large{side_bits(i, !label), space_.size - small.size, space_.key - small.key};
        struct Side {
            const Subset* rows;
            bool label;
            std::optional<Verdict> verdict;
            Outlook outlook;

            bool refuted() const { return verdict && verdict->answer == Answer::no; }
        } sides[] = {{&small, label, known(small), {}}, {&large, !label, {}, {}}};
        Ids counts;
        if (!sides[0].refuted()) {
            sides[1].verdict = known(large);
            if (!sides[1].refuted()) std::tie(sides[0].outlook, sides[1].outlook) = look_ahead(worker, small, counts);
            if (sides[1].refuted() || sides[1].outlook.margin < sides[0].outlook.margin) std::swap(sides[0], sides[1]);
        }
        for (const Side& side : sides) {
            Verdict child =
                side.verdict ? *side.verdict : search_.descend(worker, frame_, *side.rows, depth_ - 1, side.outlook.candidates);
            if (child.answer == Answer::yes) continue;
            if (child.answer == Answer::no) {
                node_.settle(i, side.label, child.ref);
                for (std::size_t j = 0; side.rows == &large && j < counts.size(); ++j) counts[j] = live_[j].ones - counts[j];
                generalise(worker, i + 1, *side.rows, counts, child);
            }
            return child.answer;
        }
        return Answer::yes;
    }

    // Absorbs the open sides inside `refuted`, and tries to merge those nearly inside it. `counts` has its ones, or is empty.
    void generalise(Worker worker, std::size_t from, const Subset& refuted, const Ids& counts, const Verdict& verdict) {
        std::int64_t scan = static_cast<std::int64_t>(node_.candidates() - from) * (counts.empty() ? frame_.words : 1);
        if (scan > max_scan_ratio * (verdict.cost + static_cast<std::int64_t>(live_.size()) * frame_.words)) return;
        if (fruitless_scans_++ >= patience && patience * scan > verdict.cost) return;
        worker.effort.spend(scan);
        int slack = refuted.size / slack_divisor_;
        std::vector<Neighbour> near;
        for (std::size_t i = from; i < node_.candidates(); ++i) {
            if (!node_.is_open(i)) continue;
            int ones = counts.empty() ? frame_.count(refuted.bits, live_[i].column) : counts[i];
            int extra_ones = live_[i].ones - ones, extra_zeros = space_.size - refuted.size - extra_ones;
            Neighbour best{std::min(extra_ones, extra_zeros), i, extra_ones <= extra_zeros};
            if (best.extra > slack) continue;
            fruitless_scans_ = 0;
            if (best.extra == 0 && node_.take(i)) node_.settle(i, best.label, verdict.ref);
            // Past the middle of a chain of nested sides, the opposite ones are the easier to refute.
            bool is_alike = (best.label == live_[i].smaller_label()) == (2 * refuted.size <= space_.size);
            if (best.extra > 0 && is_alike) near.push_back(best);
        }
        if (near.size() >= min_merged_sides) merge(worker, refuted.bits, refuted.size + slack, near, verdict.cost);
    }

    void merge(Worker worker, Bits bits, int room, std::vector<Neighbour>& near, std::int64_t cost) {
        std::stable_sort(near.begin(), near.end(), [](auto& a, auto& b) { return a.extra < b.extra; });
        std::vector<Neighbour> members;
        for (const Neighbour& neighbour : near) {
            Bits grown = side_bits(neighbour.split, neighbour.label);
            for (int w = 0; w < frame_.words; ++w) grown[w] |= bits[w];
            worker.effort.pace(frame_.words);
            if (frame_.count(grown) > room) continue;
            bits.swap(grown);
            members.push_back(neighbour);
        }
        if (members.size() < min_merged_sides) return;
        Subset merged = search_.subset(worker, frame_, std::move(bits));
        std::optional<Verdict> verdict = known(merged);
        if (!verdict) {
            Ids counts;
            int candidates = look_ahead(worker, merged, counts).first.candidates;
            // The attempt may cost what the members would have cost one by one.
            verdict = worker.effort.within(cost * static_cast<std::int64_t>(members.size()),
                                           [&] { return search_.descend(worker, frame_, merged, depth_ - 1, candidates); });
        }
        if (verdict->answer == Answer::no) {
            for (const Neighbour& member : members)
                if (node_.take(member.split)) node_.settle(member.split, member.label, verdict->ref);
        } else if (int divisor = slack_divisor_; divisor < space_.size) {
            slack_divisor_ = 2 * divisor;
        }
    }

    LdimSearch& search_;
    Node& node_;
    const Frame& frame_;
    const Subset& space_;
    int depth_;
    const Splits& live_;
    std::atomic<int> slack_divisor_{first_slack_divisor}, fruitless_scans_{0};
};

LdimSearch::Verdict LdimSearch::branch_in_frame(Node& node, const Frame& frame, const Subset& space) {
    return Branching(*this, node, frame, space).run();
}

}  // namespace kernel
