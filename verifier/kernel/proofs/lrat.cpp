// LRAT brings its own hints. They are followed here, so that a wrong one is laid to the solver and not to us.
#include <algorithm>

#include "proofs/derivation.hpp"

namespace kernel {

namespace {

class Follower {
public:
    Follower(ProofReader& reader, Derivation& clauses) : reader_(reader), clauses_(clauses) {
        for (int id = 0; id < clauses.given(); ++id) live_[id + 1] = id;
    }

    void remove(std::int64_t name) {
        auto entry = live_.find(name);
        if (entry == live_.end()) return;
        clauses_[entry->second].removed = true;
        live_.erase(entry);
    }

    void add(const ProofLine& line) {
        Derivation::Clause lemma{clauses_.renamed(line.literals), {}};
        false_.resize(2 * clauses_.variables() + 2);
        // A tautology forces nothing, so no later lemma needs it.
        lemma.removed = !assume_false(lemma.literals, 0);
        if (!lemma.removed && !reaches_conflict(line.hints.begin(), line.hints.end(), lemma.hints)) resolve(lemma, line.hints);
        undo(0);
        if (!live_.emplace(line.id, clauses_.add(std::move(lemma))).second)
            throw reader_.flaw("takes the number of another clause");
    }

private:
    using Hint = Numbers::const_iterator;

    int find(std::int64_t name) const {
        auto entry = live_.find(name);
        if (entry == live_.end()) throw reader_.flaw("cites clause " + std::to_string(name) + ", which does not exist there");
        return entry->second;
    }

    bool is_false(int literal) const { return false_[literal_code(literal)]; }

    void falsify(int literal) {
        false_[literal_code(literal)] = true;
        trail_.push_back(literal);
    }

    void undo(std::size_t mark) {
        for (; trail_.size() > mark; trail_.pop_back()) false_[literal_code(trail_.back())] = false;
    }

    // False if one of the literals is true already.
    bool assume_false(const Ids& literals, int except) {
        for (int literal : literals) {
            if (literal == except || is_false(literal)) continue;
            if (is_false(-literal)) return false;
            falsify(literal);
        }
        return true;
    }

    // Follows hints up to the next negative one, and appends those that did something to `used`.
    bool reaches_conflict(Hint hint, Hint end, Ids& used) {
        for (; hint != end && *hint > 0; ++hint) {
            int id = find(*hint), open = 0, last = 0;
            bool satisfied = false;
            for (int literal : clauses_[id].literals) {
                if (is_false(literal)) continue;
                satisfied |= is_false(-literal);
                ++open;
                last = literal;
            }
            if (satisfied) continue;
            if (open > 1) throw reader_.flaw("cites clause " + std::to_string(*hint) + ", which forces nothing");
            used.push_back(id);
            if (open == 0) return true;
            falsify(-last);
        }
        return false;
    }

    // RAT: each resolvent on the first literal needs a conflict. The hints followed so far serve them all.
    void resolve(Derivation::Clause& lemma, const Numbers& hints) {
        if (lemma.literals.empty()) throw no_conflict();
        lemma.pivot = lemma.literals[0];
        std::unordered_map<int, Hint> cases;
        for (Hint hint = hints.begin(); hint != hints.end(); ++hint)
            if (auto entry = live_.find(-*hint); entry != live_.end()) cases[entry->second] = hint + 1;
        Ids shared = std::move(lemma.hints);
        lemma.hints.clear();
        std::size_t mark = trail_.size();
        for (int id : clauses_.holders(-lemma.pivot)) {
            lemma.hints.push_back(~id);
            lemma.hints.insert(lemma.hints.end(), shared.begin(), shared.end());
            bool open = assume_false(clauses_[id].literals, -lemma.pivot);
            if (open && !(cases.count(id) && reaches_conflict(cases[id], hints.end(), lemma.hints))) throw no_conflict();
            undo(mark);
        }
    }

    Flaw no_conflict() const { return reader_.flaw("adds a clause whose hints reach no conflict"); }

    ProofReader& reader_;
    Derivation& clauses_;
    std::unordered_map<std::int64_t, int> live_;
    std::vector<char> false_;
    Ids trail_;
};

}  // namespace

bool follow_lrat(ProofReader& reader, Derivation& clauses) {
    Follower follower(reader, clauses);
    for (ProofLine line; reader.next(line);) {
        if (line.deletion) {
            for (std::int64_t name : line.hints) follower.remove(name);
            continue;
        }
        follower.add(line);
        if (line.literals.empty()) return true;
    }
    return false;
}

}  // namespace kernel
