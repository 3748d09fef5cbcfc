// Decides whether a matrix holds a half-graph sequence of a given shape.
#pragma once

#include "common/memo.hpp"
#include "halfgraph/places.hpp"
#include "halfgraph/trace.hpp"

namespace kernel {

// What to do once a rectangle is dense. Tables favour ends, and sparse graphs prefixes.
enum class Method { ends, prefixes };

class HalfgraphSearch {
public:
    // The symmetries of a rectangle are sought once its choices have cost `patience` times as much as that would.
    HalfgraphSearch(std::shared_ptr<Matrix> matrix, Method method, std::size_t memo_bytes, std::size_t proof_bytes,
                    std::optional<int> patience);

    // After no, `node` is a node of the trace, or `counted` if no staircase fits.
    struct Verdict {
        Answer answer;
        int node;
        Ids sequence;

        Verdict completed(End end, int element) && {
            sequence.insert(end == front ? sequence.begin() : sequence.end(), element);
            return std::move(*this);
        }
    };
    static constexpr int counted = -2;

    void prepare();
    Verdict decide(Shape shape);

    Effort effort;
    Trace trace;

private:
    static constexpr int first_slack_divisor = 16;
    struct Refuted {
        int length, node;
    };
    // How far a node of the search by ends had come when its effort ran out. Without this it
    // would forget what its choices cost, and so stop merging them.
    struct Bookmark {
        End end;
        Ids refuted;              // elements, in increasing order
        int element = -1;         // the one under way
        std::int64_t cost = 0;    // of refuting it
        std::int64_t merged = 0;  // spent on merging others with it
        std::int64_t total = 0;   // spent on all choices
        int slack_divisor = first_slack_divisor;
        bool sought_symmetry = false;
    };
    class Branching;

    // search.cpp
    Verdict in_lists(const Ids& concepts, const Ids& points, Shape shape, bool cut);
    Verdict branch_in_lists(const Distinct& rectangle, Shape shape, bool cut);
    Ids left_by(End end, Shape shape, const Ids& lines, const Ids& across);
    bool fits_at(End end, Shape shape, int element, const Ids& rest) const;
    // Lines are numbered as in `block`, or as in the matrix if there is none.
    Key key_of(const Distinct& rectangle, const Block* block, Shape shape) const;
    Verdict refuted(Trace::Node node);

    // ends.cpp
    Verdict in_block(const Block& block, Sides<Bits> members, Shape shape);
    Verdict in_whole_block(const Block& block, Distinct rectangle, Shape shape);
    Verdict branch_in_block(const Block& block, const Sides<Bits>& members, const Distinct& rectangle, Shape shape);

    template <class Branch>
    Verdict memoised(const Distinct& rectangle, const Block* block, Shape shape, Branch branch) {
        if (!staircase_fits(rectangle, shape)) return {Answer::no, counted, {}};
        if (shape.length == 1) {
            int line = rectangle.lines[shape.first][0];
            return {Answer::yes, 0, {block ? block->ids[shape.first][line] : line}};
        }
        // A sequence starts with each shorter one, so the shortest refuted length is all to keep.
        Key key = key_of(rectangle, block, shape);
        std::optional<Refuted> known = memo_.find(key);
        if (known && known->length <= shape.length) return {Answer::no, known->node, {}};
        if (effort.exhausted()) return {Answer::unknown, 0, {}};
        effort.spend(cost::node);
        Verdict verdict = branch();
        if (verdict.answer == Answer::no) memo_.store(key, {shape.length, verdict.node});
        return verdict;
    }

    std::shared_ptr<Matrix> matrix_;
    Method method_;
    std::optional<int> patience_;
    Reducer reducer_;
    Places places_;
    Sides<std::vector<Key>> keys_;
    Memo<Refuted> memo_;
    // Where searches that ran out of effort resume: a choice in lists, or a path of prefixes.
    std::unordered_map<Key, Ids, KeyHash> paused_;
    std::unordered_map<Key, Bookmark, KeyHash> bookmarks_;
};

}  // namespace kernel
