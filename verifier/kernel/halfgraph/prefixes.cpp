// Once the lines of one side are chosen, those of the other do not constrain each other, so
// they are never branched on. Each place already passed keeps a pool of the lines that still
// fit it, and `ahead` holds the lines that fit the places to come.
//
// A candidate must leave every pool nonempty, and can never do so again once it fails.
// The candidates' degrees in `ahead` must dominate a staircase.
#include "halfgraph/prefixes.hpp"

namespace kernel {

namespace {

// Candidates whose degree is this far below what the next place needs are set aside until
// it matters: in a sparse graph they are most of the list, and they never prune.
constexpr int lookahead = 8;
constexpr std::size_t short_list = 128;

struct Candidate {
    int line, degree;
};

struct Level {
    Bits sets;  // `ahead`, then the pools
    int pools = 0;
    std::vector<Candidate> candidates;  // by falling degree
    int floor = 0;                      // all lines with at least this degree are listed
};

class Prefixes {
public:
    Prefixes(const Block& block, Shape shape, int side, End end, bool distinct, Effort& effort, Ids& path)
        : block_(block), side_(side), words_(block.width[side]), count_(shape.count(side)),
          starts_with_pool_(shape.side_at(end) != side), ends_with_pool_(shape.side_at(End(!end)) != side), distinct_(distinct),
          flip_(flip_for((side == 1) == (end == front))), levels_(count_ + 1), effort_(effort), path_(path) {}

    Answer run(Ids& sequence) {
        Level& root = levels_[0];
        root.sets = all_bits(block_.ids[!side_].size());
        for (std::size_t line = 0; line < block_.ids[side_].size(); ++line)
            everyone_.push_back({static_cast<int>(line), static_cast<int>(block_.ids[!side_].size())});
        effort_.spend(refresh(everyone_, root, 0));
        everyone_ = root.candidates;
        Answer answer = extend(0);
        if (answer == Answer::yes) write(sequence);
        return answer;
    }

private:
    // The degree that the line at this place needs.
    int need(int place) const { return count_ - 1 - place + ends_with_pool_; }

    Answer extend(int place) {
        if (place == count_) return Answer::yes;
        const Level& level = levels_[place];
        if (!staircase(level, place)) return Answer::no;
        if (static_cast<int>(path_.size()) == place) {
            if (effort_.exhausted()) return Answer::unknown;
            path_.push_back(0);
        }
        for (; path_[place] < static_cast<int>(level.candidates.size()); ++path_[place]) {
            Candidate candidate = level.candidates[path_[place]];
            if (candidate.degree < need(place)) break;
            if (!choose(place, candidate.line)) continue;
            Answer answer = extend(place + 1);
            if (answer != Answer::no) return answer;
        }
        path_.pop_back();
        return Answer::no;
    }

    bool staircase(const Level& level, int place) const {
        for (std::size_t i = 0; place < count_ && need(place) >= level.floor; ++i, ++place)
            if (i == level.candidates.size() || level.candidates[i].degree < need(place)) return false;
        return true;
    }

    // False if the line was the last of a pool, and may not serve twice.
    bool choose(int place, int line) {
        const Level& level = levels_[place];
        Level& next = levels_[place + 1];
        const Word* bits = block_.line(side_, line);
        bool opens_pool = place > 0 || starts_with_pool_;
        next.pools = level.pools + opens_pool;
        next.sets.resize((next.pools + 1) * words_);
        for (int w = 0; w < words_; ++w) {
            Word agree = bits[w] ^ flip_;
            next.sets[w] = level.sets[w] & agree;
            for (int pool = 1; pool <= level.pools; ++pool) next.sets[pool * words_ + w] = level.sets[pool * words_ + w] & ~agree;
            if (opens_pool) next.sets[next.pools * words_ + w] = level.sets[w] & ~agree;
        }
        effort_.pace(next.sets.size());
        for (int set = 0; distinct_ && set <= next.pools; ++set) {
            Word* pool = &next.sets[set * words_];
            clear_bit(pool, line);
            if ((set > 0 || ends_with_pool_) && std::count(pool, pool + words_, 0) == words_) return false;
        }
        if (place + 1 == count_) return true;
        bool restock = need(place + 1) < level.floor + std::min(level.floor, lookahead / 2);
        const std::vector<Candidate>& source = restock ? everyone_ : level.candidates;
        next.floor = restock ? 0 : level.floor;
        if (source.size() > short_list) next.floor = std::max(next.floor, need(place + 1) - lookahead);
        effort_.spend(refresh(source, next, place + 1));
        return true;
    }

    // Lists the candidates of `source` that `level` still allows. Returns the work.
    HOT_LOOP std::int64_t refresh(const std::vector<Candidate>& source, Level& level, int place) {
        const Word* ahead = level.sets.data();
        int size = count_common(ahead, ahead, words_);
        // A line that keeps all of `ahead` would open an empty pool.
        int most = size - (place > 0 || starts_with_pool_);
        std::int64_t work = cost::call, paced = 0;
        found_.clear();
        for (Candidate candidate : source) {
            if (candidate.degree < level.floor) break;
            const Word* bits = block_.line(side_, candidate.line);
            int degree = 0;
            for (int w = 0; w < words_; ++w) degree += popcount(ahead[w] & (bits[w] ^ flip_));
            work += words_ + 4;
            if (degree < level.floor || degree > most) continue;
            if (effort_.stops_after(work - std::exchange(paced, work))) return work;
            int pool = level.pools;
            for (; pool > 0; --pool) {
                int w = 0;
                while (w < words_ && !(level.sets[pool * words_ + w] & ~(bits[w] ^ flip_))) ++w;
                work += w + 2;
                if (w == words_) break;
            }
            if (pool == 0) found_.push_back({candidate.line, degree});
        }
        // A counting sort.
        starts_.assign(size + 2, 0);
        for (Candidate candidate : found_) ++starts_[size - candidate.degree + 1];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        level.candidates.resize(found_.size());
        for (Candidate candidate : found_) level.candidates[starts_[size - candidate.degree]++] = candidate;
        return work + size;
    }

    // From the end that was chosen first.
    void write(Ids& sequence) const {
        const Level& last = levels_[count_];
        auto any_of = [&](int set) {
            int line = 0;
            while (!has_bit(&last.sets[set * words_], line)) ++line;
            return block_.ids[!side_][line];
        };
        for (int place = 0, pool = 1; place < count_; ++place) {
            if (place > 0 || starts_with_pool_) sequence.push_back(any_of(pool++));
            sequence.push_back(block_.ids[side_][levels_[place].candidates[path_[place]].line]);
        }
        if (ends_with_pool_) sequence.push_back(any_of(0));
    }

    const Block& block_;
    int side_, words_, count_;
    bool starts_with_pool_, ends_with_pool_, distinct_;
    Word flip_;
    std::vector<Level> levels_;
    std::vector<Candidate> everyone_, found_;
    Ids starts_;
    Effort& effort_;
    Ids& path_;
};

}  // namespace

Answer search_prefixes(const Block& block, Shape shape, int side, End end, bool distinct, Effort& effort, Ids& path,
                       Ids& sequence) {
    Answer answer = Prefixes(block, shape, side, end, distinct, effort, path).run(sequence);
    if (end == back) std::reverse(sequence.begin(), sequence.end());
    if (answer != Answer::unknown) path.clear();
    return answer;
}

}  // namespace kernel
