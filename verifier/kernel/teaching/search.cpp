// A sample must hold a point of difference for each rival, so it is a hitting set. Greedy choice teaches most concepts,
// and branch and bound decides the others.
//
// In the recursive case any concept that can be taught may go next: that only takes a rival from the rest.
#include "teaching/search.hpp"

namespace kernel {

Answer TeachingSearch::decide(int size, std::vector<Ids>& lists) {
    auto later = progress_.upper_bound(size);
    Progress& progress = progress_[size];
    if (progress.taught.empty() && progress.waiting.empty()) {
        if (auto own = std::prev(later); own != progress_.begin()) progress = std::prev(own)->second;
        else std::generate_n(std::back_inserter(progress.waiting), dense_.height(), [h = 0]() mutable { return h++; });
    }
    Answer answer = teach_waiting(progress, size);
    lists = answer == Answer::yes ? progress.taught : std::vector<Ids>{progress.waiting};
    if (answer == Answer::no && !recursive_) lists[0].resize(1);
    for (Ids& list : lists)
        for (std::size_t i = 0; i < list.size(); ++i)
            list[i] = i == 0 || answer != Answer::yes ? dense_.concepts[list[i]] : dense_.points[list[i]];
    return answer;
}

// Goes round the queue of waiting concepts. Exact search starts once a whole round of greedy choice has taught none.
Answer TeachingSearch::teach_waiting(Progress& progress, int size) {
    Ids &waiting = progress.waiting, everyone(dense_.height());
    std::iota(everyone.begin(), everyone.end(), 0);
    bool exact = false;
    for (std::size_t failures = 0; !waiting.empty();) {
        if (failures == waiting.size()) {
            if (exact) return Answer::no;
            exact = true, failures = 0;
        }
        if (effort.exhausted()) return Answer::unknown;
        int target = waiting.front();
        Ids rivals = recursive_ ? waiting : everyone, sample{target};
        rivals.erase(std::find(rivals.begin(), rivals.end(), target));
        effort.spend(cost::call + rivals.size());
        Answer answer = greedy_sample(target, rivals, size, sample) ? Answer::yes : Answer::no;
        if (answer == Answer::no && exact) {
            sample = {target};
            answer = exact_sample(target, rivals, all_bits(dense_.width()), size, sample);
            if (answer == Answer::unknown || (answer == Answer::no && !recursive_)) return answer;
        }
        waiting.erase(waiting.begin());
        if (answer == Answer::no) {
            waiting.push_back(target), ++failures;
        } else {
            progress.taught.push_back(std::move(sample));
            if (recursive_ || exact) failures = 0;
        }
    }
    return Answer::yes;
}

Ids TeachingSearch::still_agreeing(int target, const Ids& rivals, int point) {
    Ids agreeing;
    const Word* column = dense_.columns[point];
    for (int rival : rivals)
        if (has_bit(column, rival) == has_bit(column, target)) agreeing.push_back(rival);
    effort.spend(cost::call + cost::entry * rivals.size());
    return agreeing;
}

bool TeachingSearch::greedy_sample(int target, const Ids& rivals, int size, Ids& sample) {
    Bits left(dense_.columns.words);
    for (int rival : rivals) set_bit(left.data(), rival);
    for (int count = rivals.size(); count > 0; --size) {
        if (size == 0) return false;
        int best = 0, fewest = count;
        for (int x = 0; x < dense_.width(); ++x) {
            int ones = count_common(left.data(), dense_.columns[x], left.size());
            int agreeing = has_bit(dense_.rows[target], x) ? ones : count - ones;
            if (agreeing < fewest) best = x, fewest = agreeing;
            effort.spend(4 * left.size());
        }
        left = side_of(left, dense_.columns[best], has_bit(dense_.rows[target], best));
        sample.push_back(best);
        count = fewest;
    }
    return true;
}

// Branches on the rival with the fewest allowed points of difference. A point that has been tried is not allowed again.
// Rivals that share no such point need one each, so more than `size` of them end the branch.
Answer TeachingSearch::exact_sample(int target, const Ids& rivals, Bits allowed, int size, Ids& sample) {
    if (rivals.empty()) return Answer::yes;
    if (size == 0) return Answer::no;
    if (effort.exhausted()) return Answer::unknown;
    int words = allowed.size();
    auto difference = [&](int rival, int w) { return (dense_.rows[rival][w] ^ dense_.rows[target][w]) & allowed[w]; };
    std::vector<std::pair<int, int>> nearest_first;
    for (int rival : rivals) {
        int distance = 0;
        for (int w = 0; w < words; ++w) distance += popcount(difference(rival, w));
        nearest_first.emplace_back(distance, rival);
        effort.spend(cost::sorted + 4 * words);
    }
    effort.sort(nearest_first.begin(), nearest_first.end());
    Bits taken(words), choices(words);
    int apart = 0;
    for (auto [distance, rival] : nearest_first) {
        Word shared = 0;
        for (int w = 0; w < words; ++w) shared |= difference(rival, w) & taken[w];
        if (shared) continue;
        if (distance == 0 || ++apart > size) return Answer::no;
        for (int w = 0; w < words; ++w) taken[w] |= difference(rival, w);
        if (apart == 1) choices = taken;
    }
    Ids points;
    each_bit(choices, [&](int x) { points.push_back(x); });
    for (int x : points) {
        sample.push_back(x);
        Answer answer = exact_sample(target, still_agreeing(target, rivals, x), allowed, size - 1, sample);
        if (answer != Answer::no) return answer;
        sample.pop_back();
        clear_bit(allowed.data(), x);
    }
    return Answer::no;
}

}  // namespace kernel
