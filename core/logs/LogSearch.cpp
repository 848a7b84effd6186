#include "core/logs/LogSearch.h"

#include "core/base/Task.h"

#include <numeric>
#include <thread>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

namespace rockyard {
namespace {

void removeColours(LogBlock& block)
{
    std::string& bytes = block.bytes;
    std::size_t escape = bytes.find('\x1b');
    std::size_t kept = escape;
    std::size_t row = 0;
    while (escape != std::string::npos) {
        std::size_t end = escape + 1;
        while (end < bytes.size() && (bytes[end] == '[' || (bytes[end] >= '0' && bytes[end] <= ';'))) {
            ++end;
        }
        end += end < bytes.size() && (bytes[end] == 'm' || bytes[end] == 'K') ? 1 : 0;
        const std::size_t next = bytes.find('\x1b', end);
        const std::size_t upTo = std::min(next, bytes.size());
        std::memmove(&bytes[kept], &bytes[end], upTo - end);
        for (; row < block.rows.size() && block.rows[row].end - block.firstByte <= upTo; ++row) {
            if (const std::size_t rowEnd = block.rows[row].end - block.firstByte; rowEnd > escape) {
                block.rows[row].end = block.firstByte + kept + std::max(rowEnd, end) - end;
            }
        }
        kept += upTo - end;
        escape = next;
    }
    bytes.resize(std::min(kept, bytes.size()));
}

/// Searches many rows at a time, since a call for each would take several times as long.
class RowFinder {
public:
    RowFinder(const LogSearch& search, const LogFile& log) : m_search(search), m_log(log), m_matcher(search.pattern) {}

    /// Until `found` returns false.
    void run(qint64 firstRow, qint64 endRow, const std::function<bool(qint64)>& found, const std::stop_token& stop)
    {
        const qint64 allRows = m_log.rowCount();
        for (qint64 row = firstRow; row < endRow;) {
            throwIfStopped(stop);
            // A match may go on in the next piece of a long line, so one row more is read than is searched.
            m_log.read(row, std::min(endRow + 1, allRows), m_block);
            const qint64 rowsRead = std::ssize(m_block.rows);
            const qint64 rows =
                std::min(rowsRead > 1 && row + rowsRead < allRows ? rowsRead - 1 : rowsRead, endRow - row);
            removeColours(m_block);
            m_byLine = false;
            for (std::size_t index = 0; (index = nextMatch(index)) < static_cast<std::size_t>(rows); ++index) {
                const LogRow entry = m_block.rows[index];
                if (entry.belongsTo(m_search.steps) && !(m_search.skipChatter && entry.is(LineKind::Chatter)) &&
                    !found(row + static_cast<qint64>(index))) {
                    return;
                }
            }
            row += rows;
        }
    }

private:
    std::size_t nextMatch(std::size_t index)
    {
        const std::string_view bytes = m_block.bytes;
        if (!m_byLine && index < m_block.rows.size()) {
            try {
                const auto match = m_matcher.find(bytes, m_block.startOf(index));
                if (!match) {
                    return m_block.rows.size();
                }
                if (bytes.substr(match->first, match->second - match->first).find('\n') == std::string_view::npos) {
                    while (index < m_block.rows.size() && m_block.startOf(index + 1) <= match->first) {
                        ++index;
                    }
                    return index;
                }
                m_byLine = true;
            } catch (const Error&) {
                m_byLine = true;
            }
        }
        // This expression runs over line breaks.
        for (; index < m_block.rows.size(); ++index) {
            std::string_view text = m_block.textOf(index);
            text.remove_suffix(text.ends_with('\n') ? 1 : 0);
            if (m_matcher.find(text)) {
                break;
            }
        }
        return index;
    }

    const LogSearch& m_search;
    const LogFile& m_log;
    LogPattern::Matcher m_matcher;
    LogBlock m_block;
    bool m_byLine = false;
};

} // namespace

LogPattern::LogPattern(const QString& expression) : m_forText(expression)
{
    const QByteArray bytes = expression.toUtf8();
    const std::uint32_t unicode = bytes.size() == expression.size() ? 0 : PCRE2_UTF | PCRE2_MATCH_INVALID_UTF;
    const std::unique_ptr<pcre2_compile_context, void (*)(pcre2_compile_context*)> context(
        pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
    pcre2_set_newline(context.get(), PCRE2_NEWLINE_ANYCRLF);
    int problem = 0;
    PCRE2_SIZE place = 0;
    m_code = {pcre2_compile(reinterpret_cast<PCRE2_SPTR>(bytes.constData()), bytes.size(),
                            PCRE2_MULTILINE | PCRE2_DUPNAMES | unicode, &problem, &place, context.get()),
              pcre2_code_free};
    if (!m_code) {
        std::array<PCRE2_UCHAR, 200> message{};
        pcre2_get_error_message(problem, message.data(), message.size());
        throw Error(tr("That is no regular expression: %1.").arg(reinterpret_cast<const char*>(message.data())),
                    tr("Correct it, or search for plain text."));
    }
    pcre2_jit_compile(m_code.get(), PCRE2_JIT_COMPLETE);
}

LogPattern LogPattern::forQuery(const QString& query, bool isExpression, bool matchCase)
{
    return LogPattern((matchCase ? "" : "(?i)") + (isExpression ? query : QRegularExpression::escape(query)));
}

LogPattern::Matcher::Matcher(const LogPattern& pattern)
    : m_code(pattern.m_code), m_data(pcre2_match_data_create(1, nullptr), pcre2_match_data_free)
{
}

std::optional<std::pair<std::size_t, std::size_t>> LogPattern::Matcher::find(std::string_view text, std::size_t from)
{
    const int result = pcre2_match(m_code.get(), reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(), from, 0,
                                   m_data.get(), nullptr);
    if (result == PCRE2_ERROR_NOMATCH) {
        return std::nullopt;
    }
    if (result < 0) {
        throw Error(tr("That expression takes too long on this log."),
                    tr("Make it simpler, with no repeat inside a repeat."));
    }
    const PCRE2_SIZE* ends = pcre2_get_ovector_pointer(m_data.get());
    return std::pair(ends[0], std::max(ends[0], ends[1]));
}

qint64 LogSearch::count(const LogFile& log, qint64 firstRow, qint64 endRow, const std::stop_token& stop) const
{
    constexpr qint64 rowsWorthAThread = 200'000;
    const qint64 rows = endRow - firstRow;
    const qint64 parts =
        std::clamp<qint64>(std::min<qint64>(rows / rowsWorthAThread, std::thread::hardware_concurrency()), 1, 4);
    std::vector<qint64> counts(parts);
    runConcurrently(counts.size(), [&](std::size_t index) {
        const auto part = static_cast<qint64>(index);
        qint64 found = 0;
        RowFinder(*this, log)
            .run(
                firstRow + rows * part / parts, firstRow + rows * (part + 1) / parts,
                [&found](qint64) { return ++found > 0; }, stop);
        counts[index] = found;
    });
    return std::reduce(counts.begin(), counts.end());
}

std::optional<qint64> LogSearch::findNext(const LogFile& log, qint64 row, bool backwards,
                                          const std::stop_token& stop) const
{
    constexpr qint64 rowsAtATime = 20'000;
    const qint64 rows = log.rowCount();
    const qint64 split = std::clamp<qint64>(backwards ? row : row + 1, 0, rows);
    RowFinder finder(*this, log);
    std::optional<qint64> found;
    const auto keep = [&](qint64 match) {
        found = match;
        return backwards;
    };
    std::array<std::pair<qint64, qint64>, 2> halves{{{split, rows}, {0, split}}};
    if (backwards) {
        std::ranges::reverse(halves);
    }
    for (const auto& [first, end] : halves) {
        for (qint64 upTo = end; !found && upTo > first;) {
            const qint64 from = backwards ? std::max(upTo - rowsAtATime, first) : first;
            finder.run(from, std::exchange(upTo, from), keep, stop);
        }
    }
    return found;
}

} // namespace rockyard
