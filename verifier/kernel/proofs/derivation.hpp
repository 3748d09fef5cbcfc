// The clauses of a formula and of its proof, each lemma with the reason why it holds.
//
// Nothing in this folder is trusted. It spares the checker the search for unit clauses, and the
// lemmas that the empty clause does not need.
#pragma once

#include <cstdlib>
#include <unordered_map>

#include "common/bits.hpp"
#include "proofs/reader.hpp"

namespace kernel {

inline int literal_code(int literal) { return 2 * std::abs(literal) + (literal < 0); }

class Derivation {
public:
    struct Clause {
        Ids literals;
        // The clauses that become unit in turn once the lemma is assumed false. A RAT lemma has one such
        // list for each clause that holds the pivot's negation, and ~id of that clause opens the list.
        Ids hints;
        int pivot = 0;
        bool removed = false;
    };

    // Throws std::bad_alloc once the lemmas take more than `max_bytes`.
    Derivation(const std::vector<Ids>& formula, std::size_t max_bytes);

    Clause& operator[](int id) { return clauses_[id]; }
    int given() const { return given_; }
    int size() const { return clauses_.size(); }
    int variables() const { return variables_; }

    // In their order, without repeats. New variables get the next numbers, so that a huge one takes no room.
    Ids renamed(const Numbers& literals);
    int add(Clause lemma);
    // The clauses that hold a literal and are not removed, in order.
    Ids holders(int literal);

    // Drops the lemmas that the last does not need, and puts each pivot first.
    void trim();
    // Whether a RAT lemma has no hints for some earlier clause, as the proof had deleted that.
    bool rests_on_deletion() const;

private:
    std::vector<Clause> clauses_;
    int given_, variables_ = 0, given_variables_ = 0, indexed_ = 0;
    std::size_t bytes_left_;
    std::unordered_map<std::int64_t, int> new_variables_;
    std::unordered_map<int, Ids> holders_;
    std::vector<char> seen_;
};

// Each adds lemmas up to the empty clause, and returns false if the proof ends before it.
// A step that does not hold is a Flaw; without `strict` such a step is skipped, as is a RAT step.
bool follow_drat(ProofReader& reader, Derivation& clauses, bool strict);
bool follow_lrat(ProofReader& reader, Derivation& clauses);

}  // namespace kernel
