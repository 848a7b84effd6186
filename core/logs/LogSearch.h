#pragma once

#include "core/logs/LogFile.h"

#include <QRegularExpression>

#include <memory>

struct pcre2_real_code_8;
struct pcre2_real_match_data_8;

namespace rockyard {

/// A regular expression that searches a log's bytes. Qt's would first need them as UTF-16, which takes longer than
/// the search. Any thread may use it.
class LogPattern {
public:
    /// Throws an Error that says what is wrong with it.
    explicit LogPattern(const QString& expression);
    static LogPattern forQuery(const QString& query, bool isExpression, bool matchCase);

    /// The same, for the text of one row.
    const QRegularExpression& forText() const { return m_forText; }

    /// One thread's use of a pattern.
    class Matcher {
    public:
        explicit Matcher(const LogPattern& pattern);
        /// The start and the end of the first match. Throws if the expression takes too long.
        std::optional<std::pair<std::size_t, std::size_t>> find(std::string_view text, std::size_t from = 0);

    private:
        std::shared_ptr<pcre2_real_code_8> m_code;
        std::shared_ptr<pcre2_real_match_data_8> m_data;
    };

private:
    QRegularExpression m_forText;
    std::shared_ptr<pcre2_real_code_8> m_code;
};

/// Colour codes don't come between the words of a match.
struct LogSearch {
    LogPattern pattern;
    StepSet steps;
    bool skipChatter = false;

    /// How many of the rows from `firstRow` up to `endRow` match.
    qint64 count(const LogFile& log, qint64 firstRow, qint64 endRow, const std::stop_token& stop) const;
    /// The nearest match after `row`, or before it. Goes on from the other end.
    std::optional<qint64> findNext(const LogFile& log, qint64 row, bool backwards, const std::stop_token& stop) const;
};

} // namespace rockyard
