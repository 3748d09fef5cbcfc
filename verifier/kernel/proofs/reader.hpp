// Reads DRAT and LRAT proofs, in text or binary.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace kernel {

// The proof breaks the rules of its format.
struct Flaw : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The proof is in no grammar that we know, which may be our lack and not its fault.
struct Unreadable : Flaw {
    explicit Unreadable(const Flaw& flaw) : Flaw(flaw) {}
};

// CaDiCaL 1.7 writes the id of a new clause in binary LRAT without the bit for a sign.
enum class Grammar { drat, lrat, lrat_unsigned_ids };

using Numbers = std::vector<std::int64_t>;

// DRAT has only literals. LRAT adds a clause under an id, and deletes the clauses in `hints`.
struct ProofLine {
    bool deletion = false;
    std::int64_t id = 0;
    Numbers literals, hints;
};

class ProofReader {
public:
    // `given` is the number of clauses in the formula, which LRAT numbers from 1.
    ProofReader(std::string_view proof, std::size_t given, Grammar grammar);

    // Neither format names itself, so this asks which grammar holds for longer.
    static Grammar grammar_of(std::string_view proof, std::size_t given);

    bool next(ProofLine& line);
    Flaw flaw(const std::string& what) const;

    // PR and SR, which extend both formats, start a witness by repeating a lemma's first literal.
    bool may_hold_witnesses() const { return witnesses_; }

private:
    void skip_blanks();
    bool take(char letter);
    std::int64_t number();
    std::int64_t binary_bits();
    void read_list(Numbers& numbers);

    std::string_view proof_;
    std::int64_t given_;
    bool lrat_, unsigned_ids_, binary_, witnesses_ = false;
    std::size_t at_ = 0, steps_ = 0, lines_ = 1;
};

}  // namespace kernel
