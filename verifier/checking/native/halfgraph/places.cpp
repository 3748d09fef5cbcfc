#include "halfgraph/places.hpp"

#include <algorithm>

namespace checker {

namespace {

// For each place of one side, counted from one end: the lines that can stand there, and there or before.
struct End {
    Set here, so_far;
};

// How many places in a row, up to `most`, the lines with a bit in `line ^ flip` can fill, as far as these tests can tell.
inline int reach(const std::uint64_t* line, std::uint64_t flip, const End& end, int words, int most) {
    const std::uint64_t *here = end.here.data(), *so_far = end.so_far.data();
    for (int filled = 0, count = 0; filled < most; ++filled, here += words, so_far += words) {
        std::uint64_t any = 0;
        for (int w = 0; w < words; ++w) any |= (line[w] ^ flip) & here[w];
        if (count <= filled) {  // the count never falls
            count = 0;
            for (int w = 0; w < words; ++w) count += __builtin_popcountll((line[w] ^ flip) & so_far[w]);
        }
        if (!any || count <= filled) return filled;
    }
    return most;
}

// Shortens the spans of some lines of one side. `late` is 1 if the other side has the first place.
COUNTS_BITS bool shorten(const Grid& grid, int side, int from, int to, const Both<End>& ends, int others, int late, Span* spans) {
    std::uint64_t earlier = side ? ~std::uint64_t{0} : 0;  // a concept holds what is before it
    bool changed = false;
    for (int i = from; i < to; ++i) {
        Span& span = spans[i];
        if (span.earliest > span.latest) continue;
        int latest = reach(grid.line(side, i), earlier, ends[0], grid.words[side], span.latest + late) - late;
        int after = reach(grid.line(side, i), ~earlier, ends[1], grid.words[side], others - late - span.earliest);
        Span shorter{others - late - after, latest};
        changed |= shorter.earliest != span.earliest || shorter.latest != span.latest;
        span = shorter;
    }
    return changed;
}

void fill(Both<End>& ends, const std::vector<Span>& spans, std::size_t places, std::size_t words) {
    for (End& end : ends) end.so_far.assign(places * words, 0), end.here.resize(places * words);
    Set &front = ends[0].so_far, &back = ends[1].so_far;
    for (std::size_t i = 0; i < spans.size(); ++i) {
        if (spans[i].earliest > spans[i].latest) continue;
        add(&front[spans[i].earliest * words], i);
        add(&back[(places - 1 - spans[i].latest) * words], i);
    }
    for (std::size_t at = words; at < front.size(); ++at) front[at] |= front[at - words], back[at] |= back[at - words];
    for (std::size_t place = 0; place < places; ++place) {
        std::size_t one = place * words, other = (places - 1 - place) * words;
        for (std::size_t w = 0; w < words; ++w)
            ends[0].here[one + w] = ends[1].here[other + w] = front[one + w] & back[other + w];
    }
}

COUNTS_BITS bool can_be_filled(const Both<End>& ends, const Set& all, int places) {
    return reach(all.data(), 0, ends[0], all.size(), places) == places &&
           reach(all.data(), 0, ends[1], all.size(), places) == places;
}

}  // namespace

std::optional<Spans> places_of(const Grid& grid, Sequence sequence, Clock& clock) {
    constexpr int batch = 256;
    Spans spans;
    for (int side : {0, 1}) {
        if (sequence.places(side) > grid.size(side)) return std::nullopt;
        spans[side].assign(grid.size(side), {0, sequence.places(side) - 1});
    }
    Both<End> ends;
    for (int side = 0, settled = 0; settled < 2; side = 1 - side) {
        int others = sequence.places(1 - side);
        fill(ends, spans[1 - side], others, grid.words[side]);
        if (!can_be_filled(ends, all_of(grid.size(1 - side)), others)) return std::nullopt;
        ++settled;
        for (int from = 0; from < grid.size(side); from += batch) {
            int to = std::min(from + batch, grid.size(side));
            if (shorten(grid, side, from, to, ends, others, side != sequence.first, spans[side].data())) settled = 0;
            clock.pass(std::int64_t{to - from} * others * grid.words[side]);
        }
    }
    return spans;
}

}  // namespace checker
