#include "core/imports/ShellWords.h"

#include "core/base/Error.h"

namespace rockyard {
namespace {

class WordSplitter {
public:
    WordSplitter(const QString& text, const TextMap& variables) : m_text(text), m_variables(variables) {}

    QStringList split()
    {
        static const QRegularExpression end(R"([\n;&|)]|\d?>|<<|<\s|<[/$])");
        static const QRegularExpression gap(R"([^\S\n]+)");
        static const QRegularExpression comment(R"(#[^\n]*)");
        while (m_at < m_text.size()) {
            if (skipContinuation()) {
                continue;
            }
            if (take(gap).hasMatch()) {
                endWord();
            } else if ((!m_inWord && take(comment).hasMatch()) || (!isDigitInWord() && take(end).hasMatch())) {
                break;
            } else {
                readPart();
            }
        }
        endWord();
        return m_words;
    }

private:
    QRegularExpressionMatch take(const QRegularExpression& form)
    {
        const QRegularExpressionMatch match =
            form.match(m_text, m_at, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        m_at += match.capturedLength();
        return match;
    }

    bool isDigitInWord() const { return m_inWord && m_text[m_at].isDigit(); }

    // Web pages leave spaces or a comment after the backslash, and a second prompt before the next line.
    bool skipContinuation()
    {
        static const QRegularExpression form(R"(\\(?:[^\S\n]+#[^\n]*|[^\S\n]*)(?:\n|\z)(?:[^\S\n]*#[^\n]*\n)*(?:> )?)");
        return take(form).hasMatch();
    }

    void endWord()
    {
        if (m_inWord) {
            m_words << m_word;
        }
        m_word.clear();
        m_inWord = false;
    }

    void add(const QString& text)
    {
        m_word += text;
        m_inWord = true;
    }

    void readPart()
    {
        static const QRegularExpression single("'([^']*)'");
        static const QRegularExpression escaped(R"(\\(.))");
        static const QRegularExpression placeholder("<[^<>\n]+>");
        static const QRegularExpression tilde(R"((?<=^|[\s=:])~(?=[/:\s]|\z))");
        if (const auto quoted = take(single); quoted.hasMatch()) {
            add(quoted.captured(1));
        } else if (const auto plain = take(escaped); plain.hasMatch()) {
            add(plain.captured(1));
        } else if (const auto blank = take(placeholder); blank.hasMatch()) {
            add(unknownMark + blank.captured());
        } else if (take(tilde).hasMatch()) {
            add(homeMark);
        } else if (m_text[m_at] == '"') {
            readDoubleQuotes();
        } else if (m_text[m_at] == '\'') {
            throw unclosedQuote();
        } else if (const std::optional<QString> value = takeExpansion()) {
            addSplit(*value);
        } else {
            add(m_text[m_at++]);
        }
    }

    void addSplit(const QString& value)
    {
        const QStringList parts = value.contains(unknownMark) ? QStringList{value} : value.simplified().split(' ');
        for (qsizetype index = 0; index < parts.size(); ++index) {
            if (index > 0) {
                endWord();
            }
            if (!parts[index].isEmpty()) {
                add(parts[index]);
            }
        }
    }

    void readDoubleQuotes()
    {
        static const QRegularExpression escaped(R"(\\([$`"\\])|\\\n)");
        add({});
        for (++m_at; m_at < m_text.size() && m_text[m_at] != '"';) {
            if (const auto plain = take(escaped); plain.hasMatch()) {
                add(plain.captured(1));
            } else if (const std::optional<QString> value = takeExpansion()) {
                add(*value);
            } else {
                add(m_text[m_at++]);
            }
        }
        if (m_at++ >= m_text.size()) {
            throw unclosedQuote();
        }
    }

    static Error unclosedQuote()
    {
        return {tr("A quote in the line is never closed."), tr("Copy the whole command, with all its lines.")};
    }

    std::optional<QString> takeExpansion()
    {
        static const QRegularExpression command(R"(\$(\((?:[^()]++|(?1))*\))|`([^`]*)`)");
        static const QRegularExpression here(R"(\A\(?\s*(pwd( -[LP])?|(realpath|readlink -f) \.)\s*\)?\z)");
        static const QRegularExpression variable(R"(\$(?|([A-Za-z_]\w*|[\d@*])|\{(\w+)(?::?[-=]([^{}$`]*))?\}))");
        static const QRegularExpression other(R"(\$(\{(?:[^{}]++|(?1))*\}))");
        if (const auto match = take(command); match.hasMatch()) {
            const QString inner = match.captured(1) + match.captured(2);
            if (inner.trimmed().startsWith('#')) {
                return QString();
            }
            return inner.contains(here) ? QString(projectMark) : unknownMark + match.captured();
        }
        if (const auto match = take(variable); match.hasMatch()) {
            const QString fallback =
                match.capturedStart(2) >= 0 ? match.captured(2).remove('"') : unknownMark + match.captured();
            return m_variables.value(match.captured(1), fallback);
        }
        const auto match = take(other);
        return match.hasMatch() ? std::optional(unknownMark + match.captured()) : std::nullopt;
    }

    const QString& m_text;
    const TextMap& m_variables;
    qsizetype m_at = 0;
    QStringList m_words;
    QString m_word;
    bool m_inWord = false; ///< Also for one that is only a pair of quotes.
};

} // namespace

QStringList splitShellWords(const QString& text, const TextMap& variables)
{
    return WordSplitter(text, variables).split();
}

TextMap shellAssignments(const QString& text)
{
    static const QRegularExpression assignment(R"(^(\s*)(?:\$ )?(?:export |readonly )?([A-Za-z_]\w*)=(.*)$)");
    constexpr qsizetype longest = 10'000;
    TextMap variables{{"PWD", projectMark}, {"HOME", homeMark}};
    for (const QString& line : text.split('\n')) {
        const QRegularExpressionMatch match = assignment.match(line);
        const QString name = match.captured(2);
        if (!match.hasMatch()) {
            continue;
        }
        QStringList words;
        try {
            words = splitShellWords(match.captured(3), variables);
        } catch (const Error&) {
            words = QStringList{{}, {}}; // It goes on in further lines.
        }
        // One that is indented and set again is most likely set under a condition.
        const bool isKnown = words.size() <= 1 && words.value(0).size() < longest &&
                             !match.captured(3).startsWith('(') &&
                             (match.captured(1).isEmpty() || !variables.contains(name));
        variables[name] = isKnown ? words.value(0) : unknownMark + ('$' + name);
    }
    return variables;
}

bool hasMarks(const QString& word)
{
    return word.contains(projectMark) || word.contains(homeMark) || word.contains(unknownMark);
}

QString spellMarks(QString word)
{
    return word.replace(projectMark, "$PWD").replace(homeMark, "$HOME").remove(unknownMark);
}

} // namespace rockyard
