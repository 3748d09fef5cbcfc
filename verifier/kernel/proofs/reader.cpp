#include "proofs/reader.hpp"

#include <algorithm>
#include <charconv>

namespace kernel {

namespace {

constexpr std::size_t sample_bytes = 1 << 20;
constexpr std::int64_t max_number = std::int64_t{1} << 62;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

}  // namespace

// Every binary step ends with a zero byte, and no text holds one.
ProofReader::ProofReader(std::string_view proof, std::size_t given, Grammar grammar)
    : proof_(proof), given_(given), lrat_(grammar != Grammar::drat), unsigned_ids_(grammar == Grammar::lrat_unsigned_ids),
      binary_(proof.find('\0') != proof.npos) {
    if (proof.substr(0, byte_order_mark.size()) == byte_order_mark) at_ = byte_order_mark.size();
}

Grammar ProofReader::grammar_of(std::string_view proof, std::size_t given) {
    auto reach = [&](Grammar grammar) {
        ProofReader reader(proof, given, grammar);
        bool added = false;
        try {
            for (ProofLine line; (!added || reader.at_ < sample_bytes) && reader.next(line);) added |= !line.deletion;
        } catch (const Flaw&) {
        }
        return added ? std::min(reader.at_, sample_bytes) : 0;
    };
    std::size_t drat = reach(Grammar::drat), lrat = reach(Grammar::lrat);
    if (reach(Grammar::lrat_unsigned_ids) > std::max(drat, lrat)) return Grammar::lrat_unsigned_ids;
    return lrat > 0 && lrat >= drat ? Grammar::lrat : Grammar::drat;
}

bool ProofReader::next(ProofLine& line) {
    skip_blanks();
    if (at_ == proof_.size()) return false;
    ++steps_;
    if (lrat_ && !binary_) line.id = number();
    line.deletion = take('d');
    if (binary_ && !line.deletion && !take('a')) throw Unreadable(flaw("neither adds nor deletes a clause"));
    if (line.deletion) {
        read_list(lrat_ ? line.hints : line.literals);
        return true;
    }
    if (lrat_ && binary_) line.id = unsigned_ids_ ? binary_bits() : number();
    if (lrat_ && line.id <= given_) throw flaw("does not number its clause after those of the formula");
    Numbers& literals = line.literals;
    read_list(literals);
    witnesses_ |= !literals.empty() && std::count(literals.begin(), literals.end(), literals[0]) > 1;
    if (!lrat_) return true;
    std::size_t first_line = lines_;
    skip_blanks();
    if (lines_ != first_line) throw flaw("follows a clause that has no hints");
    read_list(line.hints);
    if (literals.empty() && !line.hints.empty() && line.hints[0] < 0) throw flaw("has no pivot");
    return true;
}

Flaw ProofReader::flaw(const std::string& what) const {
    return Flaw((binary_ ? "step " + std::to_string(steps_) : "line " + std::to_string(lines_)) + " " + what);
}

void ProofReader::skip_blanks() {
    for (bool comment = false; !binary_ && at_ < proof_.size(); ++at_) {
        char c = proof_[at_];
        bool ends_line = c == '\n' || (c == '\r' && proof_.substr(at_, 2) != "\r\n");
        lines_ += ends_line;
        comment = !ends_line && (comment || c == 'c' || c == '%');  // the latter is PicoSAT's header
        if (!comment && !is_blank(c)) return;
    }
}

bool ProofReader::take(char letter) {
    skip_blanks();
    bool found = at_ < proof_.size() && proof_[at_] == letter;
    at_ += found;
    return found;
}

std::int64_t ProofReader::number() {
    if (binary_) {
        std::int64_t bits = binary_bits();  // the lowest is the sign
        return bits & 1 ? -(bits >> 1) : bits >> 1;
    }
    skip_blanks();
    if (proof_.substr(at_) == "" || proof_.substr(at_) == "-") {
        at_ = proof_.size();
        throw flaw("is cut short");
    }
    std::int64_t value = 0;
    const char* end = proof_.data() + proof_.size();
    auto [after, error] = std::from_chars(proof_.data() + at_, end, value);
    if (error != std::errc() || (after != end && !is_blank(*after)) || value > max_number || value < -max_number)
        throw Unreadable(flaw("holds something other than a literal or a clause's number"));
    at_ = after - proof_.data();
    return value;
}

// Seven bits to a byte, lowest first.
std::int64_t ProofReader::binary_bits() {
    std::int64_t bits = 0;
    for (int shift = 0; shift < 63; shift += 7) {
        if (at_ == proof_.size()) throw flaw("is cut short");
        std::int64_t byte = static_cast<unsigned char>(proof_[at_++]);
        bits |= (byte & 127) << shift;
        if (byte < 128) return bits;
    }
    throw Unreadable(flaw("holds a number that is too long"));
}

void ProofReader::read_list(Numbers& numbers) {
    numbers.clear();
    while (std::int64_t value = number()) numbers.push_back(value);
}

}  // namespace kernel
