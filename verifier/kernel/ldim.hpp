// Decides "Ldim(V) >= d" for version spaces V, that is, sets of distinct rows.
#pragma once

#include <memory>

#include "effort.hpp"
#include "matrix.hpp"
#include "refutation.hpp"

namespace kernel {

class LdimSearch {
public:
    LdimSearch(std::shared_ptr<const Matrix> matrix, std::size_t memo_bytes, std::size_t proof_bytes);

    // `ref` is the root's point after yes (from depth 2 on), and a refutation node after no.
    struct Verdict {
        Answer answer;
        int ref;
    };

    Verdict decide(const Ids& space, int depth);

    // A tree that exists, in preorder: points at the nodes, rows at the leaves.
    void write_tree(const Ids& space, int depth, Ids& preorder);

    const Ids& concepts() const { return concepts_; }
    const Matrix& matrix() const { return *matrix_; }

    Effort effort;
    Refutation refutation;  // claim: {depth - 1}; choice: 2 * point + label

private:
    struct Split {
        int column, smaller;
        bool label;  // of the smaller side
    };
    struct Frame;
    class Branching;

    Verdict decide_in(const Frame& frame, const Bits& space, int size, int depth);
    Verdict expand(const Ids& space, int depth);
    Verdict branch_on_lists(const Ids& space, const std::vector<Split>& splits, int depth);
    std::vector<Split> count_splits(const Ids& space);
    Frame build_frame(const Ids& space, const std::vector<Split>& splits, int floor);
    Ids side(const Ids& space, int point, bool label);
    Verdict refuted(int depth, std::vector<Refutation::Case> cases);
    Verdict remember(const Key& key, Verdict verdict);

    std::shared_ptr<const Matrix> matrix_;
    Ids concepts_;
    std::vector<Key> row_keys_;
    Ids per_point_;  // scratch, all zero between uses
    Memo<Verdict> memo_;
};

}  // namespace kernel
