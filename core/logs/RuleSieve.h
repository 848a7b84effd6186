#pragma once

#include "core/logs/Diagnoser.h"

#include <unordered_map>

namespace rockyard {

/// Texts of which every match of `expression` holds at least one, whatever their letter case. None if it has no such
/// texts of `leastLength`, or if its syntax is unusual.
std::vector<std::string> requiredTexts(std::string_view expression, std::size_t leastLength);

/// Finds a line's rule without trying each. One expression of them all would be slow, and too large for PCRE2, so a
/// rule is tried only on lines that hold a text which it requires.
class RuleSieve {
public:
    /// Leaves out those that count only at the end.
    RuleSieve(const std::vector<Diagnoser::Rule>& rules, Diagnoser::Place place);

    /// A last resort only if no other matches.
    const Diagnoser::Rule* firstMatch(std::string_view line, std::string_view lineBefore);

private:
    struct Clue {
        std::string text;
        const Diagnoser::Rule* rule = nullptr;
    };

    std::unordered_multimap<std::uint32_t, Clue> m_clues; ///< By their last four bytes.
    std::vector<char> m_hasClue;                          ///< By a hash of those, which is quicker to ask.
    std::vector<std::pair<LogPattern::Matcher, const Diagnoser::Rule*>> m_withoutClue;
};

} // namespace rockyard
