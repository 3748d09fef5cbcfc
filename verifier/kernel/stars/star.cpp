// The search chooses the centre's labels one by one, and so covers all centres at once. A star without one of its points
// is a star, so a literal that cannot join now never can.
#include "stars/star.hpp"

namespace kernel {

void StarSearch::prepare() {
    if (fits_.words > 0) return;
    dense_ = Dense(*matrix_, effort);
    BitRows fits(dense_.height(), 2 * dense_.width());
    for (int h = 0; h < dense_.height(); ++h) {
        for (int x = 0; x < dense_.width(); ++x) set_bit(fits[h], 2 * x + has_bit(dense_.rows[h], x));
        effort.pace(cost::entry * dense_.width());
    }
    fits_ = std::move(fits);
}

Answer StarSearch::decide(int size, Ids& witness) {
    Node root{all_bits(2 * dense_.width()), {Ids(dense_.height())}};
    std::iota(root.pools[0].begin(), root.pools[0].end(), 0);
    chosen_.clear();
    return extend(std::move(root), size, witness);
}

// With `need` literals to come, the centre and the rows of the chosen literals fit them all, and their own rows all but one.
// So rows that fit too few candidates go, and then candidates that some pool lacks, until neither happens.
HOT_LOOP bool StarSearch::narrow(Node& node, int need, std::int64_t& work) const {
    int words = fits_.words;
    Word* candidates = node.candidates.data();
    Bits kept(words), missed(words);
    for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t i = 0; i < node.pools.size(); ++i) {
            Ids& pool = node.pools[i];
            std::fill(kept.begin(), kept.end(), 0);
            std::fill(missed.begin(), missed.end(), i == 0 ? 0 : ~Word{0});
            std::size_t size = 0;
            for (int row : pool) {
                const Word* fits = fits_[row];
                int count = count_common(fits, candidates, words);
                if (count < need - (i == 0)) continue;
                pool[size++] = row;
                for (int w = 0; w < words; ++w) kept[w] |= count >= need ? fits[w] : 0, missed[w] |= ~fits[w];
            }
            work += 4 * words * (pool.size() + 2);
            pool.resize(size);
            if (static_cast<int>(size) <= (i == 0 ? need : 0)) return false;
            for (int w = 0; w < words; ++w) {
                changed |= (candidates[w] & ~(kept[w] & missed[w])) != 0;
                candidates[w] &= kept[w] & missed[w];
            }
        }
    }
    return true;
}

// Two literals can both join only if every pool has a row that fits both, and the first has rows that fit just one, either way.
HOT_LOOP void StarSearch::find_partners(const Node& node, int literal, Word* partners) const {
    for (int w = 0; w < fits_.words; ++w) {
        Word possible = node.candidates[w];
        for (std::size_t i = 0; i < node.pools.size() && possible; ++i) {
            Word both = 0, only_ours = 0, only_theirs = 0;
            for (int row : node.pools[i]) {
                Word fits = fits_[row][w], ours = -static_cast<Word>(has_bit(fits_[row], literal));
                both |= fits & ours, only_ours |= ~fits & ours, only_theirs |= fits & ~ours;
            }
            possible &= i == 0 ? both & only_ours & only_theirs : both;
        }
        partners[w] = possible;
    }
}

// The literals to come are partners of each other, so each has a colour of its own in any colouring of that graph. Hence one
// of them lies outside the first need - 1 colours, and only those are tried.
Answer StarSearch::extend(Node node, int need, Ids& witness) {
    if (need == 0) {
        witness = {dense_.concepts[node.pools[0][0]]};
        for (std::size_t i = 0; i < chosen_.size(); ++i)
            witness.insert(witness.end(), {dense_.points[chosen_[i] / 2], dense_.concepts[node.pools[i + 1][0]]});
        return Answer::yes;
    }
    if (effort.exhausted()) return Answer::unknown;
    std::int64_t work = cost::node, rows = 0;
    bool possible = narrow(node, need, work);
    effort.spend(work);
    if (!possible) return Answer::no;
    for (const Ids& pool : node.pools) rows += pool.size();

    std::vector<std::pair<int, int>> literals;  // each after minus the number of rows that fit it
    each_bit(node.candidates, [&](int literal) {
        int fitting = 0;
        for (int row : node.pools[0]) fitting += has_bit(fits_[row], literal);
        literals.emplace_back(-fitting, literal);
        effort.spend(cost::sorted + node.pools[0].size());
    });
    std::sort(literals.begin(), literals.end());
    BitRows colours(need - 1, 2 * dense_.width());
    Bits partners(fits_.words);
    Ids uncoloured;
    for (auto [_, literal] : literals) {
        find_partners(node, literal, partners.data());
        effort.spend((2 * rows + need) * fits_.words);
        if (effort.exhausted()) return Answer::unknown;
        int colour = 0;
        while (colour < need - 1 && count_common(colours[colour], partners.data(), fits_.words) > 0) ++colour;
        if (colour < need - 1) set_bit(colours[colour], literal);
        else uncoloured.push_back(literal);
    }
    for (auto i = uncoloured.rbegin(); i != uncoloured.rend(); ++i) {
        int literal = *i;
        find_partners(node, literal, partners.data());
        Node child{partners, std::vector<Ids>(node.pools.size() + 1)};
        for (std::size_t p = 0; p < node.pools.size(); ++p)
            for (int row : node.pools[p])
                if (bool fits = has_bit(fits_[row], literal); fits || p == 0)
                    child.pools[fits ? p : node.pools.size()].push_back(row);
        effort.spend((cost::search + 2 * fits_.words) * rows + cost::call * node.pools.size());
        chosen_.push_back(literal);
        if (Answer answer = extend(std::move(child), need - 1, witness); answer != Answer::no) return answer;
        chosen_.pop_back();
        clear_bit(node.candidates.data(), literal);
    }
    return Answer::no;
}

}  // namespace kernel
