// Decides "Ldim(V) >= d" for version spaces V, that is, sets of distinct rows.
#pragma once

#include <memory>

#include "common/effort.hpp"
#include "common/matrix.hpp"
#include "common/memo.hpp"
#include "common/refutation.hpp"
#include "ldim/frame.hpp"

namespace kernel {

class LdimSearch {
public:
    LdimSearch(std::shared_ptr<Matrix> matrix, std::size_t memo_bytes, std::size_t proof_bytes, int threads);

    void prepare();

    struct Verdict {
        Answer answer;
        int ref = 0;            // the root's point after yes (from depth 2 on); a refutation node after no
        std::int64_t cost = 0;  // the work that it took
    };

    // `space` lists distinct rows in increasing order.
    Verdict decide(const Ids& space, int depth);

    // A tree that exists, in preorder: points at the nodes, rows at the leaves.
    void write_tree(const Ids& space, int depth, Ids& preorder);

    const Ids& concepts() const { return concepts_; }
    const Matrix& matrix() const { return *matrix_; }

    Effort effort;
    Refutation refutation;  // claim: {depth - 1}; choice: 2 * point + label

private:
    struct Worker {
        Effort& effort;
        int number;
    };
    struct Subset {
        Bits bits;  // of a frame's rows
        int size;
        Key key;
    };
    class Branching;

    // `threads` is for the root; nodes below it pass 1.
    Verdict decide(Worker worker, const Ids& space, int depth, int threads);
    Verdict expand(Worker worker, const Ids& space, const Key& key, int depth, int threads);
    Verdict branch_on_lists(Worker worker, const Ids& space, const Splits& splits, std::size_t count, int depth, int threads);
    Verdict branch_in_frame(Worker worker, const Frame& frame, const Subset& space, Splits splits, int depth, int threads);
    Verdict descend(Worker worker, const Frame& frame, const Subset& space, int depth, int candidates);
    Splits count_splits(Worker worker, const Ids& space, int need);
    Frame build_frame(Worker worker, const Ids& space, Splits splits, int floor);
    Subset subset(Worker worker, const Frame& frame, Bits bits) const;
    Ids side(Worker worker, const Ids& space, int point, bool label) const;
    Ids& per_point(Worker worker);
    Verdict refuted(int depth, std::vector<Refutation::Case> cases);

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
    Ids concepts_;
    std::vector<Key> row_keys_;
    std::vector<Ids> per_point_;  // each worker's scratch, all zero between uses
    Memo<Verdict> memo_;
    std::mutex recording_;
};

}  // namespace kernel
