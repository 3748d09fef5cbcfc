// Decides "Ldim(V) >= d" for version spaces V, that is, sets of distinct rows.
#pragma once

#include <memory>

#include "ldim/reader.hpp"
#include "ldim/strategy.hpp"

namespace kernel {

// `always` runs the finder even on small spaces, where tests can compare with brute force.
enum class Symmetry { never, where_it_pays, always };

class LdimSearch {
public:
    LdimSearch(std::shared_ptr<Matrix> matrix, std::size_t memo_bytes, std::size_t proof_bytes, int threads, Symmetry symmetry);

    void prepare();

    static constexpr int some_point = -1;
    struct Verdict {
        Answer answer;
        int ref = some_point;   // after yes, the root's point if that is known; after no, a node of the strategy
        std::int64_t cost = 0;  // the work that it took
    };

    // `space` lists distinct rows in increasing order.
    Verdict decide(const Ids& space, int depth) { return decide({effort, 0, threads_}, space, depth); }

    // A tree that exists, in preorder: points at the nodes, rows at the leaves.
    void write_tree(const Ids& space, int depth, Ids& preorder);

    const Ids& concepts() const { return concepts_; }

    Effort effort;
    Strategy strategy;

private:
    struct Worker {
        Effort& effort;
        int number;
        int threads;  // that it may use; more than one only while no others run
    };
    struct Subset {
        Bits bits;  // of a frame's rows
        int size;
        Key key;
    };
    // A settled space, under the key of its labelling.
    struct Twin {
        Verdict verdict;
        int row;
        std::shared_ptr<const Labelling> labelling;  // if it is refuted and that is recorded
    };
    using Symmetries = std::shared_ptr<const std::vector<Map>>;
    class Node;
    class Branching;

    Verdict decide(Worker worker, const Ids& space, int depth);
    Verdict expand(Worker worker, const Ids& space, const Key& key, int depth, bool needs_point = false);
    Answer try_on_lists(Worker worker, Node& node, const Ids& space, std::size_t i, const Bits& members = {});
    Verdict branch_in_frame(Node& node, const Frame& frame, const Subset& space);
    Verdict descend(Worker worker, const Frame& frame, const Subset& space, int depth, int candidates);
    Subset subset(Worker worker, const Frame& frame, Bits bits) const;
    SpaceReader reader(Worker worker) { return {*matrix_, packed_, per_point_[worker.number], worker.effort}; }
    Verdict refuted_by_counting(int depth) { return {Answer::no, strategy.add({depth - 1, {}, {}})}; }
    Key key_of(const Ids& space) const;

    static int leaves(int depth) { return 1 << depth; }
    static Key at_depth(Key key, int depth) { return key += Key::of(length_kind, depth); }

    // Runs `search`, and remembers what it settled and at what cost.
    template <class Search>
    Verdict remember(Worker worker, const Key& key, int depth, Search search) {
        std::int64_t before = worker.effort.spent();
        Verdict verdict = search();
        verdict.cost = worker.effort.spent() - before;
        if (verdict.answer != Answer::unknown) memo_.store(at_depth(key, depth), verdict);
        return verdict;
    }

    std::shared_ptr<Matrix> matrix_;
    int threads_;
    Symmetry symmetry_;
    Ids concepts_;
    PackedRows packed_;
    std::vector<Key> row_keys_;
    std::vector<Ids> per_point_;  // each worker's scratch, all zero between uses
    Memo<Verdict> memo_;

    // For symmetry; see node.cpp.
    Memo<std::int64_t> cost_by_outline_;
    Memo<Twin> twins_;
    Memo<Symmetries> symmetries_;
    std::atomic<std::int64_t> balance_{0};            // the work that it has saved, less the work that it has taken
    std::atomic<std::int64_t> guessed_{0}, paid_{0};  // for the labellings so far
};

}  // namespace kernel
