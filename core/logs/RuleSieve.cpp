#include "core/logs/RuleSieve.h"

namespace rockyard {
namespace {

constexpr std::size_t clueKeyLength = 4;
constexpr std::uint32_t clueSlots = 65521;

constexpr char foldedByte(char byte)
{
    return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

/// Reads an expression from left to right, and keeps the longest text that each of its branches must hold.
class RequiredTextReader {
public:
    using Texts = std::vector<std::string>;

    explicit RequiredTextReader(std::string_view expression) : m_rest(expression) {}

    static std::size_t shortest(const Texts& texts)
    {
        return texts.empty() ? 0 : std::ranges::min(texts, {}, &std::string::size).size();
    }

    /// Up to the parenthesis that closes them.
    Texts branches() // NOLINT(misc-no-recursion)
    {
        Texts all;
        do {
            std::ranges::move(branch(), std::back_inserter(all));
        } while (skip("|"));
        return all;
    }

private:
    bool skip(std::string_view start)
    {
        const bool isThere = m_rest.starts_with(start);
        m_rest.remove_prefix(isThere ? start.size() : 0);
        return isThere;
    }

    char take()
    {
        const char next = m_rest.empty() ? '\0' : m_rest.front();
        m_rest.remove_prefix(m_rest.empty() ? 0 : 1);
        return next;
    }

    /// Whether one was there. What it repeats then counts as optional.
    bool skipQuantifier()
    {
        const std::size_t before = m_rest.size();
        if (skip("{")) {
            m_rest.remove_prefix(std::min(m_rest.find_first_not_of("0123456789, "), m_rest.size()));
            skip("}");
        }
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of("?*+"), m_rest.size()));
        return m_rest.size() != before;
    }

    void skipClass()
    {
        skip("^");
        skip("]");
        while (!m_rest.empty() && !skip("]")) {
            if (take() == '\\') {
                take();
            }
        }
    }

    Texts branch() // NOLINT(misc-no-recursion)
    {
        Texts best{""};
        std::string run;
        const auto offer = [&best](Texts texts) {
            if (shortest(texts) > shortest(best)) {
                best = std::move(texts);
            }
        };
        while (!m_rest.empty() && m_rest.front() != '|' && m_rest.front() != ')') {
            char next = take();
            bool isLiteral = std::string_view("([.^$").find(next) == std::string_view::npos;
            Texts inner;
            if (next == '(') {
                const bool isConsumed = skip("?:") || skip("?|") || skip("?i:") || !skip("?");
                inner = branches();
                inner.resize(isConsumed ? inner.size() : 0);
                skip(")");
            } else if (next == '[') {
                skipClass();
            } else if (next == '\\') {
                next = take();
                isLiteral = !QChar::isLetterOrNumber(static_cast<unsigned char>(next));
            }
            const bool isRepeated = skipQuantifier();
            if (isLiteral && !isRepeated && static_cast<unsigned char>(next) < 128) {
                run += foldedByte(next);
            } else {
                offer({std::exchange(run, {})});
                offer(isRepeated ? Texts() : inner);
            }
        }
        offer({run});
        return best;
    }

    std::string_view m_rest;
};

} // namespace

std::vector<std::string> requiredTexts(std::string_view expression, std::size_t leastLength)
{
    // Other escapes, verbs, options and POSIX classes change how the text after them is read.
    static const QRegularExpression unusual(
        R"(\\[dDsSwWbBrt\W](*SKIP)(*FAIL)|\\|\(\*|\[:\w+:\]|\(\?(?![:|=!]|<[=!]|i[:)]))");
    if (QString::fromUtf8(QByteArrayView(expression)).contains(unusual)) {
        return {};
    }
    std::vector<std::string> texts = RequiredTextReader(expression).branches();
    texts.resize(RequiredTextReader::shortest(texts) < leastLength ? 0 : texts.size());
    return texts;
}

RuleSieve::RuleSieve(const std::vector<Diagnoser::Rule>& rules, Diagnoser::Place place) : m_hasClue(clueSlots)
{
    for (const Diagnoser::Rule& rule : rules) {
        if (rule.onlyAtEnd || !rule.holdsIn(place)) {
            continue;
        }
        const std::vector<std::string> texts = requiredTexts(rule.pattern.pattern().toStdString(), clueKeyLength);
        if (texts.empty()) {
            m_withoutClue.emplace_back(LogPattern(rule.pattern.pattern()), &rule);
        }
        for (const std::string& text : texts) {
            std::uint32_t key = 0;
            for (const char byte : text) {
                key = key << 8U | static_cast<unsigned char>(byte);
            }
            m_clues.emplace(key, Clue{text, &rule});
            m_hasClue[key % clueSlots] = 1;
        }
    }
}

const Diagnoser::Rule* RuleSieve::firstMatch(std::string_view line, std::string_view lineBefore)
{
    std::vector<const Diagnoser::Rule*> likely;
    for (auto& [matcher, rule] : m_withoutClue) {
        if (matcher.find(line)) {
            likely.push_back(rule);
        }
    }
    std::uint32_t key = 0;
    std::size_t length = 0;
    for (const char byte : line) {
        key = key << 8U | static_cast<unsigned char>(foldedByte(byte));
        ++length;
        if (!m_hasClue[key % clueSlots]) {
            continue;
        }
        for (auto [clue, end] = m_clues.equal_range(key); clue != end; ++clue) {
            const std::string& text = clue->second.text;
            if (text.size() <= length &&
                std::ranges::equal(line.substr(length - text.size(), text.size()), text, {}, foldedByte)) {
                likely.push_back(clue->second.rule);
            }
        }
    }
    if (likely.empty()) {
        return nullptr;
    }
    // They are in one vector, so their addresses give their order.
    std::ranges::sort(likely, {}, [](const Diagnoser::Rule* rule) { return std::pair(rule->lastResort, rule); });
    likely.erase(std::ranges::unique(likely).begin(), likely.end());
    const QString text = QString::fromUtf8(QByteArrayView(line));
    const QString before = QString::fromUtf8(QByteArrayView(lineBefore));
    const auto first =
        std::ranges::find_if(likely, [&](const Diagnoser::Rule* rule) { return rule->matches(text, before); });
    return first == likely.end() ? nullptr : *first;
}

} // namespace rockyard
